#include "core/base/time_remaining.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/phrase.h"

namespace isogloss {

std::optional<double> TimeRemaining::update(const std::string& stage, double fraction, Clock::time_point now) {
  if (stage != stage_) {
    stage_ = stage;
    start_ = now;
    start_fraction_ = fraction;
  }
  const double elapsed = std::chrono::duration<double>(now - start_).count();
  if (elapsed < 1.5 || fraction <= start_fraction_) return std::nullopt;
  return elapsed * (1 - fraction) / (fraction - start_fraction_);
}

std::string describe_duration(double seconds) {
  if (seconds < 10) return fmt::format("{} s", std::max(1L, std::lround(seconds)));
  if (seconds < 57.5) return fmt::format("{} s", 5 * std::lround(seconds / 5));
  const long minutes = std::lround(seconds / 60);
  return minutes < 60 ? phrase("{} min", minutes) : phrase("{} h {} min", minutes / 60, minutes % 60);
}

}  // namespace isogloss
