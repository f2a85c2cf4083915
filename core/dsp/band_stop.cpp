#include "core/dsp/band_stop.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace isogloss {

std::vector<float> stop_band(std::span<const float> samples, int rate, double lowest_hz, double highest_hz) {
  using std::numbers::pi;
  constexpr std::size_t kReach = 550;
  constexpr std::size_t kBlock = 2048;
  // The band itself: a difference of two sincs, under a Blackman window.
  std::vector<float> taps(kReach + 1, static_cast<float>((highest_hz - lowest_hz) / rate));
  for (std::size_t lag = 1; lag <= kReach; ++lag) {
    const double angle = pi * static_cast<double>(lag);
    const double window = 0.42 + 0.5 * std::cos(angle / kReach) + 0.08 * std::cos(2 * angle / kReach);
    taps[lag] = static_cast<float>(
        window * (std::sin(2 * angle * highest_hz / rate) - std::sin(2 * angle * lowest_hz / rate)) / angle);
  }
  std::vector<float> padded(samples.size() + 2 * kReach);
  std::ranges::copy(samples, padded.begin() + kReach);
  std::vector<float> rest(samples.begin(), samples.end());
  for (std::size_t first = 0; first < rest.size(); first += kBlock) {
    const std::size_t end = std::min(first + kBlock, rest.size());
    for (std::size_t lag = 0; lag <= kReach; ++lag) {
      const float tap = taps[lag];
      for (std::size_t index = first; index < end; ++index)
        rest[index] -= tap * (padded[index + kReach - lag] + padded[index + kReach + lag]);
    }
  }
  return rest;
}

}  // namespace isogloss
