#pragma once

#include <torch/nn/module.h>

#include "core/ml/runtime/compute.h"

namespace isogloss::ml {

/// A convolution over time, batch norm and ReLU, on recordings × frames × channels.
class TimeUnit : public torch::nn::Module {
 public:
  struct Shape {
    std::int64_t inputs = 0;
    std::int64_t outputs = 0;
    std::int64_t taps = 1;
    std::int64_t stride = 1;
    std::int64_t dilation = 1;
  };

  explicit TimeUnit(const Shape& shape);
  Tensor forward(const Tensor& input);

 private:
  Shape shape_;
  /// Outputs × (taps · inputs).
  Tensor filters_;
  Tensor gain_;
  Tensor shift_;
  Tensor running_mean_;
  Tensor running_variance_;
};

/// From log-mel frames of any length to one vector.
class TdnnEmbedder : public torch::nn::Module {
 public:
  static constexpr std::int64_t kSize = 768;

  explicit TdnnEmbedder(std::int64_t bands);
  /// From recordings × frames × bands to recordings × kSize, in float32.
  Tensor forward(const Tensor& features);

 private:
  std::shared_ptr<TimeUnit> stem_;
  std::vector<std::shared_ptr<TimeUnit>> blocks_;
  std::shared_ptr<TimeUnit> widening_;
};

}  // namespace isogloss::ml
