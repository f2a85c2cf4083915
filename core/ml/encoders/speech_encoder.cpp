#include "core/ml/encoders/speech_encoder.h"

namespace isogloss::ml {

Tensor Affine::convolve(const Tensor& input, std::int64_t stride, std::int64_t padding, std::int64_t groups) const {
  // As an image one row high with its channels last, the input needs no transposing.
  const Tensor image = input.contiguous().view({1, 1, input.size(0), input.size(1)}).permute({0, 3, 1, 2});
  const Tensor output = torch::conv2d(image, weight, bias, {1, stride}, torch::IntArrayRef{0, padding}, 1, groups);
  return output.permute({0, 2, 3, 1}).flatten(0, 2);
}

Tensor SelfAttention::operator()(const Tensor& frames) const {
  const auto parts = inputs.dense(frames).view({1, frames.size(0), 3, heads, -1}).permute({2, 0, 3, 1, 4}).unbind();
  if (!frames.is_cpu() || frames.scalar_type() == torch::kFloat32) {
    const Tensor mixed = torch::scaled_dot_product_attention(parts[0], parts[1], parts[2]);
    return output.dense(mixed.transpose(1, 2).reshape(frames.sizes()));
  }
  // In bfloat16 on a CPU, plain products are faster than libtorch's fused attention.
  const Tensor queries = (parts[0][0] / std::sqrt(parts[0].size(-1))).contiguous();
  const Tensor keys = parts[1][0].contiguous();
  const Tensor values = parts[2][0].contiguous();
  std::vector<Tensor> mixed;
  mixed.reserve(static_cast<std::size_t>(heads));
  for (std::int64_t head = 0; head < heads; ++head)
    mixed.push_back(queries[head].mm(keys[head].t()).softmax(1).mm(values[head]));
  return output.dense(torch::cat(mixed, 1));
}

Checkpoint::Checkpoint(const Path& folder, Compute compute)
    : config_(nlohmann::json::parse(read_file(folder / "config.json"))),
      reader_(folder / "model.safetensors"),
      compute_(std::move(compute)) {}

void Checkpoint::use_prefix(const std::string& prefix, const std::string& probe) {
  if (reader_.contains(prefix + probe)) prefix_ = prefix;
}

Tensor Checkpoint::raw(const std::string& name, torch::IntArrayRef shape) {
  return read_tensor(reader_, prefix_ + name, shape).to(torch::kFloat32);
}

Affine Checkpoint::affine(const std::string& name, torch::IntArrayRef shape) {
  const Tensor bias = contains(name + ".bias") ? raw(name + ".bias", shape[0]) : torch::zeros(shape[0]);
  return {compute_.to_activation(raw(name + ".weight", shape)), compute_.to_activation(bias)};
}

Affine Checkpoint::convolution(const std::string& name, torch::IntArrayRef shape) {
  const Affine stored = affine(name, shape);
  return as_convolution(stored.weight, stored.bias);
}

Affine Checkpoint::as_convolution(const Tensor& weight, const Tensor& bias) const {
  return {compute_.to_activation(weight).unsqueeze(2).contiguous(torch::MemoryFormat::ChannelsLast),
          compute_.to_activation(bias)};
}

SelfAttention Checkpoint::attention(const std::string& name, std::int64_t width, std::int64_t heads) {
  const Affine queries = affine(name + ".q_proj", {width, width});
  const Affine keys = affine(name + ".k_proj", {width, width});
  const Affine values = affine(name + ".v_proj", {width, width});
  return {.inputs = {torch::cat({queries.weight, keys.weight, values.weight}),
                     torch::cat({queries.bias, keys.bias, values.bias})},
          .output = affine(name + ".out_proj", {width, width}),
          .heads = heads};
}

}  // namespace isogloss::ml
