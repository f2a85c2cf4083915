#pragma once

#include <torch/types.h>

#include "core/ml/engine.h"
#include "core/ml/runtime/block_cache.h"
#include "core/ml/runtime/index.h"

namespace isogloss::ml {

using torch::Tensor;

/// Where, and in which number format, activations are computed. Weights that learn stay in float32.
struct Compute {
  /// Throws if the device is unknown or absent.
  explicit Compute(const Hardware& hardware);

  /// Gives the calling thread its share of the cores. The constructor does so for its own thread.
  void claim_cores() const;
  Tensor to_activation(const Tensor& tensor) const { return tensor.to(device, format, device.is_cuda()); }
  /// How much of the GPU's memory a model's training data may take. None of the CPU's, which holds them already.
  std::size_t spare_bytes() const;

  torch::Device device = torch::kCPU;
  torch::ScalarType format = torch::kFloat32;
  int threads = 1;
  KeepFreedBlocks keep_freed_blocks;
};

/// These share the memory that they are given.
Tensor as_tensor(std::span<const float> values);
Tensor as_tensor(const Matrix& matrix);
std::span<float> as_span(const Tensor& contiguous_floats);

std::vector<float> to_vector(const Tensor& tensor);
Matrix to_matrix(const Tensor& tensor);

/// Whether it is on the CPU, in a number format that the CPU has.
bool suits_kernels(const Tensor& tensor);

}  // namespace isogloss::ml
