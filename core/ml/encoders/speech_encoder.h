#pragma once

#include <nlohmann/json.hpp>

#include "core/ml/encoders/integer_kernels.h"
#include "core/ml/runtime/weights.h"

namespace isogloss::ml {

/// A pretrained network from 16 kHz samples to 50 vectors a second.
class SpeechEncoder {
 public:
  virtual ~SpeechEncoder() = default;
  /// As the transformers library numbers them: the first layer's input, then each layer's output. Frames × width each.
  /// The layers above `depth` are not computed.
  virtual std::vector<Tensor> hidden_states(std::span<const float> samples, std::size_t depth) const = 0;
  virtual std::size_t layer_count() const = 0;
  /// The layers that hold most of an accent, in order, as twelfths of the way up.
  virtual std::vector<std::size_t> telling_twelfths() const = 0;
};

struct Affine {
  Tensor weight;
  Tensor bias;
  /// If there is one, it does the products, and a dense layer keeps no other weights.
  std::optional<PackedLayer> packed;

  /// From frames × inputs to frames × outputs.
  Tensor dense(const Tensor& input) const;
  Tensor normalise(const Tensor& input) const { return torch::layer_norm(input, input.size(-1), weight, bias, 1e-5); }
  /// From frames × channels to frames × channels.
  Tensor convolve(const Tensor& input, std::int64_t stride, std::int64_t padding, std::int64_t groups = 1) const;
};

struct SelfAttention {
  /// Queries, keys and values in one product.
  Affine inputs;
  Affine output;
  std::int64_t heads = 0;

  Tensor operator()(const Tensor& frames) const;
};

/// Two dense layers with GELU between them.
Tensor feed_forward(const Affine& widen, const Affine& narrow, const Tensor& frames);

/// A publisher's `config.json` and `model.safetensors`. Every tensor is checked against the shape that the config
/// implies.
class Checkpoint {
 public:
  Checkpoint(const Path& folder, const Hardware& hardware);

  const nlohmann::json& config() const { return config_; }
  std::int64_t size(const char* key) const { return config_.at(key); }
  const Compute& compute() const { return compute_; }

  /// Dense layers that are read from now on multiply in 8 bits, where the hardware allows it.
  void prefer_int8() { prefers_int8_ = allows_int8_; }

  /// Names are looked up under `prefix` if `probe` is found there, since bare encoders are saved without one.
  void use_prefix(const std::string& prefix, const std::string& probe);
  bool contains(const std::string& name) const { return reader_.contains(prefix_ + name); }

  /// In float32 on the CPU.
  Tensor raw(const std::string& name, torch::IntArrayRef shape);
  /// A module's weight of this shape and its bias, zero if it has none.
  Affine affine(const std::string& name, torch::IntArrayRef shape);
  /// The same for a convolution of outputs × inputs × kernel, laid out for `Affine::convolve`.
  Affine convolution(const std::string& name, torch::IntArrayRef shape);
  Affine as_convolution(const Tensor& weight, const Tensor& bias) const;
  SelfAttention attention(const std::string& name, std::int64_t width, std::int64_t heads);

 private:
  Affine raw_affine(const std::string& name, torch::IntArrayRef shape);
  Affine as_dense(const Affine& stored) const;
  std::optional<PackedLayer> pack(const Affine& stored, bool prefers_int8) const;

  nlohmann::json config_;
  SafetensorsReader reader_;
  Compute compute_;
  std::string prefix_;
  /// None leaves the products to libtorch.
  std::optional<DotInstructions> instructions_;
  bool allows_int8_;
  bool prefers_int8_ = false;
};

std::unique_ptr<SpeechEncoder> load_whisper(Checkpoint& checkpoint);
std::unique_ptr<SpeechEncoder> load_wav2vec2(Checkpoint& checkpoint);

}  // namespace isogloss::ml
