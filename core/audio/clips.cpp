#include "core/audio/clips.h"

#include <algorithm>

#include "core/dsp/peak_pyramid.h"

namespace isogloss {
namespace {

/// Copies where two runs of samples, which begin at these places in a sound, overlap.
void copy_overlap(std::span<const float> from, std::int64_t from_first, std::span<float> to, std::int64_t to_first) {
  const std::int64_t first = std::max(from_first, to_first);
  const std::int64_t count = std::min(from_first + std::ssize(from), to_first + std::ssize(to)) - first;
  if (count > 0) std::copy_n(from.begin() + (first - from_first), count, to.begin() + (first - to_first));
}

}  // namespace

SoundView Clip::view() const {
  const Peak peak = Peak::of(samples);
  const auto read = [this](std::int64_t from, std::span<float> wanted) {
    std::ranges::fill(wanted, 0.0F);
    copy_overlap(samples, first, wanted, from);
  };
  return {.read = read, .rate = rate, .size = first + std::ssize(samples), .peak = std::max(peak.high, -peak.low)};
}

std::vector<Clip> read_clips(const Path& file, std::span<const TimeSpan> spans, int rate, const std::stop_token& stop) {
  struct AllRead {};
  std::vector<Clip> clips;
  clips.reserve(spans.size());
  std::int64_t needed = 0;
  for (const TimeSpan span : spans) {
    const auto size = static_cast<std::size_t>(sample_at(span.length(), rate));
    clips.push_back({sample_at(span.start, rate), std::vector<float>(size), rate});
    needed = std::max(needed, sample_at(span.end, rate) + 1);
  }
  std::int64_t position = 0;
  try {
    stream_audio({.path = file}, rate, stop, [&](std::span<const float> block) {
      for (Clip& clip : clips) copy_overlap(block, position, clip.samples, clip.first);
      position += std::ssize(block);
      if (position >= needed) throw AllRead();
    });
  } catch (const AllRead&) {
    return clips;
  }
  return clips;
}

}  // namespace isogloss
