#include "core/features/levels.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "core/features/spectral_features.h"

namespace isogloss {
namespace {

constexpr int kLevelRate = 16'000;
constexpr std::size_t kFrameSamples = kLevelRate / 100;
constexpr std::size_t kShortestPauseFrames = 25;

/// The mean square of every 10 ms.
std::vector<double> frame_powers(const AudioSource& source, const std::stop_token& stop) {
  std::vector<double> powers;
  std::size_t position = 0;
  stream_audio(source, kLevelRate, stop, [&](std::span<const float> block) {
    for (const float sample : block) {
      if (position++ % kFrameSamples == 0) powers.push_back(0);
      powers.back() += static_cast<double>(sample) * sample / kFrameSamples;
    }
  });
  return powers;
}

struct MeanPower {
  double sum = 0;
  std::size_t frames = 0;

  void add(std::span<const double> powers) {
    sum += std::reduce(powers.begin(), powers.end());
    frames += powers.size();
  }
  double rms() const { return frames == 0 ? 0 : std::sqrt(sum / static_cast<double>(frames)); }
};

double quietest_rms(std::span<const double> powers) {
  double quietest = std::numeric_limits<double>::infinity();
  for (std::size_t first = 0; first + kShortestPauseFrames <= powers.size(); ++first) {
    MeanPower stretch;
    stretch.add(powers.subspan(first, kShortestPauseFrames));
    quietest = std::min(quietest, stretch.rms());
  }
  return quietest;
}

}  // namespace

float rms_level(const AudioSource& source, const std::stop_token& stop) {
  MeanPower all;
  all.add(frame_powers(source, stop));
  return static_cast<float>(all.rms());
}

std::optional<double> background_share(const AudioSource& source, const std::stop_token& stop) {
  constexpr std::size_t kEdgeFrames = 5;
  constexpr std::size_t kLongestBreathFrames = 1500;
  const std::vector<double> powers = frame_powers(source, stop);
  // Digital silence before and after a track is padding, not a pause.
  const auto is_sound = [](double power) { return power > 1e-12; };
  const auto first = static_cast<std::size_t>(std::ranges::find_if(powers, is_sound) - powers.begin());
  const auto end =
      std::max(first, static_cast<std::size_t>(powers.rend() - std::find_if(powers.rbegin(), powers.rend(), is_sound)));
  const auto frames = [&](std::size_t from, std::size_t to) { return std::span(powers).subspan(from, to - from); };
  const auto frame_at = [&](Ticks time) {
    return std::clamp(static_cast<std::size_t>(sample_at(time, 100)), first, end);
  };

  MeanPower voice;
  MeanPower pauses;
  std::size_t pause_start = first;
  const auto end_pause = [&](std::size_t at) {
    if (at >= pause_start + kShortestPauseFrames) pauses.add(frames(pause_start + kEdgeFrames, at - kEdgeFrames));
  };
  for (const TimeSpan span : voiced_spans(source, stop)) {
    if (span.length() < from_seconds(0.05)) continue;  // The detector's own flicker.
    end_pause(frame_at(span.start));
    pause_start = frame_at(span.end);
    voice.add(frames(frame_at(span.start), pause_start));
  }
  end_pause(end);

  if (voice.rms() == 0) return std::nullopt;
  if (pauses.frames > 0) return pauses.rms() / voice.rms();
  // Nobody sings this long without a breath, so something has filled the pauses.
  if (end - first > kLongestBreathFrames) return quietest_rms(frames(first, end)) / voice.rms();
  return std::nullopt;
}

}  // namespace isogloss
