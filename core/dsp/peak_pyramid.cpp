#include "core/dsp/peak_pyramid.h"

#include <algorithm>

namespace isogloss {

void Peak::include(Peak other) {
  low = std::min(low, other.low);
  high = std::max(high, other.high);
}

Peak Peak::of(std::span<const float> samples) {
  const std::size_t count = samples.size();
  float low = Peak().low;
  float high = Peak().high;
#pragma omp simd reduction(min : low) reduction(max : high)
  for (std::size_t n = 0; n < count; ++n) {
    const float sample = samples[n];
    low = sample < low ? sample : low;
    high = sample > high ? sample : high;
  }
  return {low, high};
}

void PeakPyramid::push(std::span<const float> samples) {
  while (!samples.empty()) {
    const std::int64_t count = std::min(kBlockSamples - size_ % kBlockSamples, std::ssize(samples));
    const Peak peak = Peak::of(samples.first(static_cast<std::size_t>(count)));
    auto index = static_cast<std::size_t>(size_ / kBlockSamples);
    for (auto& level : levels_) {
      level.resize(index + 1);
      level[index].include(peak);
      index /= kFanOut;
    }
    size_ += count;
    samples = samples.subspan(static_cast<std::size_t>(count));
  }
}

Peak PeakPyramid::between(std::int64_t first, std::int64_t end) const {
  Peak peak;
  first = std::max<std::int64_t>(first, 0);
  end = std::min(end, size_);
  if (first >= end) return peak;
  auto low = static_cast<std::size_t>(first / kBlockSamples);
  auto high = static_cast<std::size_t>((end - 1) / kBlockSamples + 1);
  for (const auto& level : levels_) {
    const bool is_top = &level == &levels_.back();
    while (low < high && (is_top || low % kFanOut != 0)) peak.include(level[low++]);
    while (low < high && high % kFanOut != 0) peak.include(level[--high]);
    low /= kFanOut;
    high /= kFanOut;
  }
  return peak;
}

}  // namespace isogloss
