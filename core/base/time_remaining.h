#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace isogloss {

/// Extrapolates the end of a job's current stage from its progress so far.
class TimeRemaining {
 public:
  using Clock = std::chrono::steady_clock;

  /// Seconds left, once there is enough progress to tell.
  std::optional<double> update(const std::string& stage, double fraction, Clock::time_point now = Clock::now());

 private:
  std::string stage_;
  Clock::time_point start_;
  double start_fraction_ = 0;
};

/// A rough span of time in words, such as "40 s", "3 min" or "1 h 20 min".
std::string describe_duration(double seconds);

}  // namespace isogloss
