#include "tests/support/tiny_whisper.h"

#include <cmath>
#include <numeric>

#include "core/base/random.h"
#include "core/formats/safetensors.h"

namespace isogloss::test {

Path write_tiny_whisper(const Path& folder, unsigned seed) {
  constexpr std::int64_t kWidth = 64;
  Random random(seed);
  TensorMap tensors;
  const auto add = [&](const std::string& name, const std::vector<std::int64_t>& shape) {
    const auto size = std::reduce(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies());
    const float bound = 2 * std::sqrt(static_cast<float>(shape[0]) / static_cast<float>(size));
    std::vector<float> values(static_cast<std::size_t>(size));
    for (float& value : values) value = shape.size() == 1 ? 1 : random_between(random, -bound, bound);
    tensors["model.encoder." + name + ".weight"] = {
        .shape = shape, .bytes = {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)}};
  };
  add("conv1", {kWidth, 128, 3});
  add("conv2", {kWidth, kWidth, 3});
  add("embed_positions", {1500, kWidth});
  add("layer_norm", {kWidth});
  for (const std::string layer : {"layers.0.", "layers.1."}) {
    for (const char* name : {"q_proj", "k_proj", "v_proj", "out_proj"})
      add(layer + "self_attn." + name, {kWidth, kWidth});
    add(layer + "self_attn_layer_norm", {kWidth});
    add(layer + "final_layer_norm", {kWidth});
    add(layer + "fc1", {2 * kWidth, kWidth});
    add(layer + "fc2", {kWidth, 2 * kWidth});
  }
  write_safetensors(folder / "model.safetensors", tensors);
  write_file(
      folder / "config.json",
      R"({"model_type": "whisper", "num_mel_bins": 128, "d_model": 64, "encoder_ffn_dim": 128, "encoder_layers": 2,
                 "encoder_attention_heads": 2, "max_source_positions": 1500})");
  return folder;
}

}  // namespace isogloss::test
