#pragma once

// Layers applied in their input's number format, while their weights stay in float32.

#include <torch/nn/modules/conv.h>
#include <torch/nn/modules/linear.h>

#include "core/ml/runtime/compute.h"

namespace isogloss::ml {

inline Tensor apply_dense(const torch::nn::Linear& layer, const Tensor& input) {
  const Tensor bias = layer->bias.defined() ? layer->bias.to(input.dtype()) : Tensor();
  return torch::linear(input, layer->weight.to(input.dtype()), bias);
}

/// With stride 1.
inline Tensor apply_conv(const torch::nn::Conv2d& layer, const Tensor& input, std::int64_t padding) {
  const Tensor filters = layer->weight.to(input.dtype(), false, false, torch::MemoryFormat::ChannelsLast);
  return torch::conv2d(input, filters, layer->bias.to(input.dtype()), 1, padding, 1, layer->options.groups());
}

/// Chunks × frames × bands as images of one channel, stored channels last.
inline Tensor as_images(const Tensor& chunks) { return chunks.unsqueeze(3).permute({0, 3, 1, 2}); }

/// One row an image, without moving any memory.
inline Tensor flatten_images(const Tensor& images) { return images.permute({0, 2, 3, 1}).flatten(1); }

}  // namespace isogloss::ml
