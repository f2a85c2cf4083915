#include "core/dsp/mel.h"
#include "core/ml/encoders/speech_encoder.h"

namespace isogloss::ml {
namespace {

/// Whisper's encoder. A window shorter than 30 s is not padded, and uses only the first positions.
class Whisper : public SpeechEncoder {
 public:
  explicit Whisper(Checkpoint& checkpoint) : compute_(checkpoint.compute()), bands_(checkpoint.size("num_mel_bins")) {
    checkpoint.use_prefix("model.", "encoder.conv1.weight");
    const std::int64_t width = checkpoint.size("d_model");
    const std::int64_t inner = checkpoint.size("encoder_ffn_dim");
    conv1_ = checkpoint.convolution("encoder.conv1", {width, bands_, 3});
    conv2_ = checkpoint.convolution("encoder.conv2", {width, width, 3});
    positions_ = compute_.to_activation(
        checkpoint.raw("encoder.embed_positions.weight", {checkpoint.size("max_source_positions"), width}));
    checkpoint.prefer_int8();
    for (std::int64_t layer = 0; layer < checkpoint.size("encoder_layers"); ++layer) {
      const std::string name = "encoder.layers." + std::to_string(layer);
      layers_.push_back(
          {.attention_norm = checkpoint.affine(name + ".self_attn_layer_norm", width),
           .attention = checkpoint.attention(name + ".self_attn", width, checkpoint.size("encoder_attention_heads")),
           .feed_norm = checkpoint.affine(name + ".final_layer_norm", width),
           .widen = checkpoint.affine(name + ".fc1", {inner, width}),
           .narrow = checkpoint.affine(name + ".fc2", {width, inner})});
    }
    final_norm_ = checkpoint.affine("encoder.layer_norm", width);
  }

  std::size_t layer_count() const override { return layers_.size(); }
  std::vector<std::size_t> telling_twelfths() const override { return {6, 8, 9, 10}; }

  std::vector<Tensor> hidden_states(std::span<const float> samples, std::size_t depth) const override {
    Tensor x = torch::gelu(conv1_.convolve(log_mel(samples), 1, 1));
    x = torch::gelu(conv2_.convolve(x, 2, 1));
    std::vector<Tensor> states{x + positions_.slice(0, 0, x.size(0))};
    for (const Layer& layer : std::span(layers_).first(depth)) {
      x = layer.attention(layer.attention_norm.normalise(states.back())).add_(states.back());
      states.push_back(feed_forward(layer.widen, layer.narrow, layer.feed_norm.normalise(x)).add_(x));
    }
    if (depth == layers_.size()) states.back() = final_norm_.normalise(states.back());
    return states;
  }

 private:
  struct Layer {
    Affine attention_norm;
    SelfAttention attention;
    Affine feed_norm;
    Affine widen;
    Affine narrow;
  };

  Tensor log_mel(std::span<const float> samples) const {
    MelStream stream({.rate = kEncoderRate,
                      .window = 400,
                      .fft_size = 400,
                      .hop = 160,
                      .bands = static_cast<std::size_t>(bands_),
                      .highest_hz = kEncoderRate / 2.0});
    stream.push(samples);
    const Matrix power = stream.finish();
    const Tensor bels = as_tensor(power).slice(0, 0, -1).clamp_min(1e-10).log10();
    return compute_.to_activation((bels.maximum(bels.max() - 8) + 4) / 4);
  }

  Compute compute_;
  std::int64_t bands_;
  Affine conv1_;
  Affine conv2_;
  Tensor positions_;
  std::vector<Layer> layers_;
  Affine final_norm_;
};

}  // namespace

std::unique_ptr<SpeechEncoder> load_whisper(Checkpoint& checkpoint) { return std::make_unique<Whisper>(checkpoint); }

}  // namespace isogloss::ml
