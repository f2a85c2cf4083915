#pragma once

#include <chrono>
#include <cmath>
#include <cstdint>

namespace isogloss {

/// Time within a recording. Every common sample rate divides the tick rate, so sample times are exact.
using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 705'600'000>>;

inline double to_seconds(Ticks time) { return std::chrono::duration<double>(time).count(); }
inline Ticks from_seconds(double seconds) { return std::chrono::round<Ticks>(std::chrono::duration<double>(seconds)); }
inline Ticks time_of_sample(std::int64_t sample, int rate) { return from_seconds(static_cast<double>(sample) / rate); }
inline std::int64_t sample_at(Ticks time, int rate) { return std::llround(to_seconds(time) * rate); }

/// From `start` up to, but not including, `end`.
struct TimeSpan {
  Ticks start{};
  Ticks end{};

  Ticks length() const { return end - start; }
  Ticks middle() const { return start + length() / 2; }
  bool empty() const { return end <= start; }
  bool contains(Ticks time) const { return start <= time && time < end; }
  bool operator==(const TimeSpan&) const = default;
};

}  // namespace isogloss
