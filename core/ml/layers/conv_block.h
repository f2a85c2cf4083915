#pragma once

#include <torch/nn/module.h>
#include <torch/nn/modules/conv.h>

#include <optional>

#include "core/ml/layers/block_kernels.h"
#include "core/ml/runtime/compute.h"

namespace isogloss::ml {

/// Batch norm's state.
struct Norm {
  Tensor gain;
  Tensor shift;
  Tensor running_mean;
  Tensor running_variance;
  /// In training, the weight of each batch in the running statistics. Without it, they are used and left as they are.
  std::optional<double> momentum;
};

/// A convolution of images × channels × height × width, with a bias, batch norm or both.
struct Branch {
  Tensor input;
  /// In float32. Fewer channels than the input's make groups.
  Tensor filters;
  Tensor bias;
  std::optional<Norm> norm;
  Index row_padding = 0;
  Index column_padding = 0;
  Index row_stride = 1;
  Index row_dilation = 1;
};

inline Branch branch_of(const torch::nn::Conv2d& layer, const Tensor& input, Index padding,
                        std::optional<Norm> norm = {}) {
  return {input, layer->weight, layer->bias, std::move(norm), padding, padding};
}

/// The sum of the branches, max pooling and ReLU, in the inputs' number format. On the CPU these are one operation,
/// which passes over the full-size maps three times where separate layers take a dozen.
Tensor conv_block(const std::vector<Branch>& branches, Pooling pooling = Pooling::None);

/// The same from libtorch's layers, which `conv_block` uses on a GPU and for shapes that its kernels do not take.
Tensor plain_conv_block(const std::vector<Branch>& branches, Pooling pooling);

/// Batch norm whose first batches count equally, so that a small corpus leaves no trace of the starting values.
class AveragingNorm : public torch::nn::Module {
 public:
  explicit AveragingNorm(Index channels);
  Norm for_next_batch();

 private:
  Norm norm_;
  double batches_seen_ = 0;
};

}  // namespace isogloss::ml
