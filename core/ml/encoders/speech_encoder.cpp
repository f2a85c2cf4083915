#include "core/ml/encoders/speech_encoder.h"

#include <ATen/Parallel.h>

namespace isogloss::ml {
namespace {

/// The kernels write so many columns at a time.
constexpr std::int64_t kWrittenColumns = 16;

FloatRows float_rows(const Tensor& rows) {
  TORCH_CHECK(rows.dim() == 2 && rows.stride(1) == 1);
  return {rows.data_ptr<float>(), static_cast<std::size_t>(rows.size(0)), static_cast<std::size_t>(rows.size(1)),
          static_cast<std::size_t>(rows.stride(0))};
}

/// Shares the frames among the threads, for a kernel that ends in `last`.
Tensor map_frames(const Tensor& frames, const PackedLayer& last,
                  const std::function<void(FloatRows, FloatRows)>& kernel) {
  const std::int64_t width = dim(last.outputs);
  Tensor output =
      torch::empty({frames.size(0), at::divup(width, kWrittenColumns) * kWrittenColumns}).slice(1, 0, width);
  at::parallel_for(0, frames.size(0), 48, [&](std::int64_t begin, std::int64_t end) {
    kernel(float_rows(frames.slice(0, begin, end)), float_rows(output.slice(0, begin, end)));
  });
  return output;
}

/// `parts` are the queries, keys and values, each heads × frames × width.
Tensor attend_in_integers(IntegerFormat format, const std::vector<Tensor>& parts) {
  const Tensor mixed = torch::empty({parts[0].size(1), parts[0].size(0), parts[0].size(2)});
  at::parallel_for(0, parts[0].size(0), 1, [&](std::int64_t begin, std::int64_t end) {
    for (std::int64_t head = begin; head < end; ++head) {
      attend(format, float_rows(parts[0][head]), float_rows(parts[1][head]), float_rows(parts[2][head]),
             float_rows(mixed.select(1, head)));
    }
  });
  return mixed.flatten(1);
}

}  // namespace

Tensor Affine::dense(const Tensor& input) const {
  if (!packed) return torch::linear(input, weight, bias);
  return map_frames(input.stride(1) == 1 ? input : input.contiguous(), *packed,
                    [&](FloatRows from, FloatRows to) { apply_layer(*packed, from, to); });
}

Tensor feed_forward(const Affine& widen, const Affine& narrow, const Tensor& frames) {
  if (!widen.packed) return narrow.dense(torch::gelu(widen.dense(frames)));
  return map_frames(frames, *narrow.packed,
                    [&](FloatRows from, FloatRows to) { apply_feed_forward(*widen.packed, *narrow.packed, from, to); });
}

Tensor Affine::convolve(const Tensor& input, std::int64_t stride, std::int64_t padding, std::int64_t groups) const {
  if (packed && groups == 1) {
    const Tensor padded = padding == 0 ? input.contiguous() : torch::constant_pad_nd(input, {0, 0, padding, padding});
    return dense(padded.flatten().unfold(0, weight.size(3) * input.size(1), stride * input.size(1)));
  }
  // As an image one row high with its channels last, the input needs no transposing.
  const Tensor image = input.contiguous().view({1, 1, input.size(0), input.size(1)}).permute({0, 3, 1, 2});
  const Tensor output = torch::conv2d(image, weight, bias, {1, stride}, torch::IntArrayRef{0, padding}, 1, groups);
  return output.permute({0, 2, 3, 1}).flatten(0, 2);
}

Tensor SelfAttention::operator()(const Tensor& frames) const {
  const Tensor parts = inputs.dense(frames).view({frames.size(0), 3, heads, -1}).permute({1, 2, 0, 3});
  if (inputs.packed && parts.size(3) % kWrittenColumns == 0)
    return output.dense(attend_in_integers(inputs.packed->format, parts.unbind()));
  const auto batches = parts.split(1);
  const Tensor mixed = torch::scaled_dot_product_attention(batches[0], batches[1], batches[2]);
  return output.dense(mixed.transpose(1, 2).reshape(frames.sizes()));
}

Checkpoint::Checkpoint(const Path& folder, const Hardware& hardware)
    : config_(nlohmann::json::parse(read_file(folder / "config.json"))),
      reader_(folder / "model.safetensors"),
      compute_(hardware),
      allows_int8_(hardware.allows_int8) {
  if (compute_.device.is_cpu() && hardware.precision == Precision::Fastest) instructions_ = best_dot_instructions();
  if (instructions_) compute_.format = torch::kFloat32;
}

void Checkpoint::use_prefix(const std::string& prefix, const std::string& probe) {
  if (reader_.contains(prefix + probe)) prefix_ = prefix;
}

Tensor Checkpoint::raw(const std::string& name, torch::IntArrayRef shape) {
  return read_tensor(reader_, prefix_ + name, shape).to(torch::kFloat32);
}

Affine Checkpoint::raw_affine(const std::string& name, torch::IntArrayRef shape) {
  return {raw(name + ".weight", shape),
          contains(name + ".bias") ? raw(name + ".bias", shape[0]) : torch::zeros(shape[0])};
}

std::optional<PackedLayer> Checkpoint::pack(const Affine& stored, bool prefers_int8) const {
  if (!instructions_ || stored.weight.dim() != 2) return {};
  return pack_layer(float_rows(stored.weight), stored.bias.data_ptr<float>(), {*instructions_, prefers_int8});
}

Affine Checkpoint::as_dense(const Affine& stored) const {
  if (auto packed = pack(stored, prefers_int8_)) return {.packed = std::move(packed)};
  return {compute_.to_activation(stored.weight), compute_.to_activation(stored.bias)};
}

Affine Checkpoint::affine(const std::string& name, torch::IntArrayRef shape) {
  return as_dense(raw_affine(name, shape));
}

Affine Checkpoint::convolution(const std::string& name, torch::IntArrayRef shape) {
  const Affine stored = raw_affine(name, shape);
  return as_convolution(stored.weight, stored.bias);
}

Affine Checkpoint::as_convolution(const Tensor& weight, const Tensor& bias) const {
  return {compute_.to_activation(weight).unsqueeze(2).contiguous(torch::MemoryFormat::ChannelsLast),
          compute_.to_activation(bias), pack({weight.mT().flatten(1).contiguous(), bias}, false)};
}

SelfAttention Checkpoint::attention(const std::string& name, std::int64_t width, std::int64_t heads) {
  const Affine queries = raw_affine(name + ".q_proj", {width, width});
  const Affine keys = raw_affine(name + ".k_proj", {width, width});
  const Affine values = raw_affine(name + ".v_proj", {width, width});
  return {.inputs = as_dense({torch::cat({queries.weight, keys.weight, values.weight}),
                              torch::cat({queries.bias, keys.bias, values.bias})}),
          .output = affine(name + ".out_proj", {width, width}),
          .heads = heads};
}

}  // namespace isogloss::ml
