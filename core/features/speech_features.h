#pragma once

#include <bit>

#include "core/audio/stream.h"
#include "core/base/matrix.h"
#include "core/dsp/mel.h"

namespace isogloss {

constexpr std::size_t kSpeechBands = 40;

/// From 25 ms windows every 10 ms, up to half of `rate`.
constexpr MelSettings speech_mel(int rate) {
  const auto window = static_cast<std::size_t>(rate / 40);
  return {.rate = rate,
          .window = window,
          .fft_size = std::bit_ceil(window),
          .hop = static_cast<std::size_t>(rate / 100),
          .bands = kSpeechBands,
          .scale = MelScale::Htk,
          .lowest_hz = 20,
          .highest_hz = rate / 2.0};
}

/// The input of tdnn.
struct SpeechFeatures {
  /// In nepers of power, each band less its mean over the speech, which takes out the microphone's colouring.
  Matrix log_mel;
  /// Where those frames came from: the loud stretches, and 100 ms on either side.
  std::vector<TimeSpan> kept;
};

SpeechFeatures speech_features(const AudioSource& source, int rate, const std::stop_token& stop);

}  // namespace isogloss
