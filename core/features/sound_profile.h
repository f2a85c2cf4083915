#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/audio/stream.h"

namespace isogloss {

/// The mean and covariance of the cepstra of someone's speech.
struct VoicePrint {
  static constexpr std::size_t kCepstra = 62;

  float frames = 0;
  std::vector<float> mean;
  std::vector<float> covariance;
};

/// One word for every 16 ms, which changes little with level or codec. Zero where the sound is quiet.
using Fingerprint = std::vector<std::uint32_t>;

/// What an audit needs to know of a recording, from its first minute and a half. Levels are in dB. A part that the
/// sound is too short for is empty.
struct SoundProfile {
  static constexpr std::size_t kBackgroundBands = 32;

  /// Of the louder speech, and of the highest sample.
  std::vector<float> levels;
  /// The spectrum of the quietest pauses. Empty if the sound never pauses.
  std::vector<float> background;
  /// How far each frequency stands out from its neighbours even when it is at its quietest. Speech leaves every
  /// frequency alone now and then, and hum never does, so this needs no pauses.
  std::vector<float> tones;
  VoicePrint voice;
  Fingerprint fingerprint;
};

SoundProfile profile_sound(const AudioSource& source, const std::stop_token& stop);

/// The frequency of a place in a profile's tones.
double tone_hz(std::size_t place);

/// For the cache.
std::string profile_to_bytes(SoundProfile profile);
SoundProfile profile_from_bytes(std::string_view bytes);

}  // namespace isogloss
