#pragma once

#include <torch/nn/module.h>

#include <map>

#include "core/formats/safetensors.h"
#include "core/ml/runtime/compute.h"

namespace isogloss::ml {

using NamedTensors = std::map<std::string, Tensor>;

/// A copy of a network's parameters and running statistics.
NamedTensors snapshot(const torch::nn::Module& network);
void restore(torch::nn::Module& network, const NamedTensors& weights);

void save_tensors(const Path& file, const NamedTensors& tensors);
void load_weights(torch::nn::Module& network, const Path& file);

/// Throws if the tensor does not have the expected `shape`, where one is given.
Tensor read_tensor(SafetensorsReader& reader, const std::string& name, torch::IntArrayRef shape = {});

std::int64_t count_parameters(const torch::nn::Module& network);

}  // namespace isogloss::ml
