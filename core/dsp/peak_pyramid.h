#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace isogloss {

/// The lowest and highest sample of a stretch.
struct Peak {
  float low = std::numeric_limits<float>::max();
  float high = std::numeric_limits<float>::lowest();

  bool empty() const { return high < low; }
  void include(Peak other);
  static Peak of(std::span<const float> samples);
};

/// Peaks at ever coarser steps, so that drawing a waveform costs the same at any length.
class PeakPyramid {
 public:
  static constexpr std::int64_t kBlockSamples = 256;

  void push(std::span<const float> samples);
  /// Over the blocks that hold the samples from `first` up to `end`.
  Peak between(std::int64_t first, std::int64_t end) const;

 private:
  static constexpr std::size_t kLevels = 5;
  static constexpr std::size_t kFanOut = 16;

  std::vector<std::vector<Peak>> levels_{kLevels};
  std::int64_t size_ = 0;
};

}  // namespace isogloss
