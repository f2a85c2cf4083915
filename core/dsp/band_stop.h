#pragma once

#include <span>
#include <vector>

namespace isogloss {

/// The samples, with no delay, less about 70 dB of all between two frequencies. Each edge is `rate` / 200 Hz wide.
std::vector<float> stop_band(std::span<const float> samples, int rate, double lowest_hz, double highest_hz);

}  // namespace isogloss
