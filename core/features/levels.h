#pragma once

#include <optional>

#include "core/audio/stream.h"

namespace isogloss {

/// The singing paper sets aside recordings whose background is above this.
constexpr double kMostBackground = 0.04;

float rms_level(const AudioSource& source, const std::stop_token& stop);

/// The level in the pauses as a share of the level of the voice, both as RMS. None if the sound is too short to be
/// sure of holding a pause, and has none.
std::optional<double> background_share(const AudioSource& source, const std::stop_token& stop);

}  // namespace isogloss
