#include "core/ml/runtime/weights.h"

#include <torch/utils.h>

#include <array>

#include "core/base/error.h"

namespace isogloss::ml {
namespace {

/// The network's own tensors, not copies.
NamedTensors state_of(const torch::nn::Module& network) {
  NamedTensors state;
  for (const auto& item : network.named_parameters()) state[item.key()] = item.value().detach();
  for (const auto& item : network.named_buffers()) state[item.key()] = item.value();
  return state;
}

}  // namespace

NamedTensors snapshot(const torch::nn::Module& network) {
  NamedTensors state = state_of(network);
  for (auto& [name, tensor] : state) tensor = tensor.clone();
  return state;
}

void restore(torch::nn::Module& network, const NamedTensors& weights) {
  for (const auto& [name, tensor] : state_of(network)) tensor.copy_(weights.at(name));
}

void save_tensors(const Path& file, const NamedTensors& tensors) {
  TensorMap stored;
  for (const auto& [name, tensor] : tensors) {
    const Tensor plain = tensor.to(torch::kCPU, torch::kFloat32).contiguous();
    stored[name] = {.shape = plain.sizes().vec(),
                    .bytes = {static_cast<const char*>(plain.data_ptr()), plain.nbytes()}};
  }
  write_safetensors(file, stored);
}

void load_weights(torch::nn::Module& network, const Path& file) {
  SafetensorsReader reader(file);
  for (const auto& [name, tensor] : state_of(network)) tensor.copy_(read_tensor(reader, name, tensor.sizes()));
}

Tensor read_tensor(SafetensorsReader& reader, const std::string& name, torch::IntArrayRef shape) {
  constexpr std::array kTypes{torch::kFloat32, torch::kFloat16, torch::kBFloat16};
  TensorBytes stored = reader.read(name);
  if (!shape.empty() && !shape.equals(stored.shape)) {
    throw Error(c10::str("The weights do not fit the model: ", name, " is ", torch::IntArrayRef(stored.shape), ", not ",
                         shape, "."));
  }
  return torch::from_blob(stored.bytes.data(), stored.shape, kTypes.at(static_cast<std::size_t>(stored.format)))
      .clone();
}

std::int64_t count_parameters(const torch::nn::Module& network) {
  std::int64_t count = 0;
  for (const Tensor& parameter : network.parameters()) count += parameter.numel();
  return count;
}

}  // namespace isogloss::ml
