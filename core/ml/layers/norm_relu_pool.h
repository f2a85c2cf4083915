#pragma once

#include <torch/nn/module.h>

#include "core/ml/runtime/compute.h"

namespace isogloss::ml {

/// Batch norm, ReLU and 2×2 max pooling in one layer.
///
/// Norm and ReLU keep the order of a channel's values, or reverse it, so pooling can come first. The full-size map
/// is then read once on the way forward and once on the way back, where separate layers pass over it a dozen times.
class NormReluPool : public torch::nn::Module {
 public:
  NormReluPool(std::int64_t channels, std::int64_t padding);

  /// Equals the layers applied to `input` + `input_bias`. Batch norm cancels a bias, so it is never added to the map.
  Tensor forward(const Tensor& input, const Tensor& input_bias);

 private:
  std::int64_t padding_;
  std::int64_t batches_seen_ = 0;
  Tensor weight_;
  Tensor bias_;
  Tensor running_mean_;
  Tensor running_variance_;
};

}  // namespace isogloss::ml
