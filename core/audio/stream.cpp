#include "core/audio/stream.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/audio/resampler.h"
#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/base/random.h"

namespace isogloss {
namespace {

void mix_down(std::span<const float> interleaved, std::size_t channels, std::optional<int> only,
              std::vector<float>& mono) {
  mono.assign(interleaved.size() / channels, 0.0F);
  for (std::size_t channel = 0; channel < channels; ++channel) {
    if (only && std::cmp_not_equal(*only, channel)) continue;
    for (std::size_t i = 0; i < mono.size(); ++i) mono[i] += interleaved[i * channels + channel];
  }
  // Damaged float files hold NaNs and huge values, which would spread through every later result.
  constexpr float kLargestSample = 1e10F;
  const float scale = only ? 1.0F : 1.0F / static_cast<float>(channels);
  for (float& sample : mono) sample = std::abs(sample) < kLargestSample ? sample * scale : 0.0F;
}

/// Passes on only the samples within `spans`.
SampleSink within(const std::vector<TimeSpan>& spans, int rate, SampleSink sink) {
  return [&spans, rate, sink = std::move(sink), position = std::int64_t{0},
          next = spans.begin()](std::span<const float> block) mutable {
    const std::int64_t end = position + std::ssize(block);
    for (; next != spans.end(); ++next) {
      const std::int64_t first = std::clamp(sample_at(next->start, rate), position, end);
      const std::int64_t last = std::clamp(sample_at(next->end, rate), first, end);
      sink(block.subspan(static_cast<std::size_t>(first - position), static_cast<std::size_t>(last - first)));
      if (last == end) break;
    }
    position = end;
  };
}

SampleSink with_noise(const AudioSource& source, SampleSink sink) {
  return [sink = std::move(sink), random = Random(source.noise_seed),
          noise = std::normal_distribution<float>(0, source.noise)](std::span<const float> block) mutable {
    std::vector noisy(block.begin(), block.end());
    for (float& sample : noisy) sample += noise(random);
    sink(noisy);
  };
}

}  // namespace

AudioSource narrow_source(const AudioSource& source, std::span<const TimeSpan> parts) {
  AudioSource narrowed = source;
  narrowed.spans.assign(parts.begin(), parts.end());
  if (source.spans.empty()) return narrowed;
  narrowed.spans.clear();
  Ticks joined{};
  for (const TimeSpan span : source.spans) {
    const Ticks shift = span.start - joined;
    for (auto part = std::ranges::upper_bound(parts, joined, {}, &TimeSpan::end);
         part != parts.end() && part->start + shift < span.end; ++part) {
      narrowed.spans.push_back({std::max(part->start + shift, span.start), std::min(part->end + shift, span.end)});
    }
    joined += span.length();
  }
  return narrowed;
}

void stream_mono(Decoder& decoder, const std::stop_token& stop, const SampleSink& sink, std::optional<int> channel,
                 std::int64_t wanted) {
  std::vector<float> mono;
  for (; wanted > 0; wanted -= std::ssize(mono)) {
    const auto block = decoder.next_block();
    if (block.empty()) return;
    if (stop.stop_requested()) throw Cancelled();
    mix_down(block, static_cast<std::size_t>(decoder.channels()), channel, mono);
    sink(mono);
  }
}

void stream_audio(const AudioSource& source, int rate, const std::stop_token& stop, const SampleSink& sink) {
  const auto decoder =
      with_context(phrase("Cannot read {}", source.path.string()), [&] { return open_decoder(source.path); });
  Resampler resampler(decoder->sample_rate(), rate);
  const SampleSink output = source.noise > 0 ? with_noise(source, sink) : sink;
  const SampleSink resample = [&](std::span<const float> block) { output(resampler.push(block)); };
  if (source.spans.empty()) {
    stream_mono(*decoder, stop, resample, source.channel);
  } else {
    stream_mono(*decoder, stop, within(source.spans, decoder->sample_rate(), resample), source.channel,
                sample_at(source.spans.back().end, decoder->sample_rate()));
  }
  output(resampler.finish());
}

}  // namespace isogloss
