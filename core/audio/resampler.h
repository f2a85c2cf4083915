#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

struct soxr;

namespace isogloss {

/// Changes the rate of a mono stream as librosa does: soxr at high quality, and n samples give ⌈n · ratio⌉.
class Resampler {
 public:
  Resampler(int from_rate, int to_rate);

  /// The result is valid until the next call.
  std::span<const float> push(std::span<const float> samples);
  std::span<const float> finish();

 private:
  std::size_t outstanding() const;

  double ratio_;
  std::unique_ptr<soxr, void (*)(soxr*)> state_;
  std::vector<float> output_;
  std::int64_t taken_ = 0;
  std::int64_t given_ = 0;
};

}  // namespace isogloss
