#include "core/base/error.h"
#include "core/ml/encoders/speech_encoder.h"

namespace isogloss::ml {
namespace {

/// wav2vec 2.0 in its base form: a group norm after the first convolution, and layer norms after each residual sum.
class Wav2Vec2 : public SpeechEncoder {
 public:
  explicit Wav2Vec2(Checkpoint& checkpoint)
      : compute_(checkpoint.compute()), position_groups_(checkpoint.size("num_conv_pos_embedding_groups")) {
    const auto& config = checkpoint.config();
    if (config.value("do_stable_layer_norm", false) || config.value("feat_extract_norm", "group") != "group") {
      throw Error("it has the layout of wav2vec2-large-lv60, and only that of wav2vec2-base can be read.");
    }
    checkpoint.use_prefix("wav2vec2.", "encoder.layer_norm.weight");
    const std::int64_t channels = load_convolutions(checkpoint);
    const std::int64_t width = checkpoint.size("hidden_size");
    const std::int64_t inner = checkpoint.size("intermediate_size");
    projection_norm_ = checkpoint.affine("feature_projection.layer_norm", channels);
    projection_ = checkpoint.affine("feature_projection.projection", {width, channels});
    load_positions(checkpoint, width);
    input_norm_ = checkpoint.affine("encoder.layer_norm", width);
    for (std::int64_t layer = 0; layer < checkpoint.size("num_hidden_layers"); ++layer) {
      const std::string name = "encoder.layers." + std::to_string(layer);
      layers_.push_back(
          {.attention = checkpoint.attention(name + ".attention", width, checkpoint.size("num_attention_heads")),
           .attention_norm = checkpoint.affine(name + ".layer_norm", width),
           .widen = checkpoint.affine(name + ".feed_forward.intermediate_dense", {inner, width}),
           .narrow = checkpoint.affine(name + ".feed_forward.output_dense", {width, inner}),
           .feed_norm = checkpoint.affine(name + ".final_layer_norm", width)});
    }
  }

  std::size_t layer_count() const override { return layers_.size(); }
  std::vector<std::size_t> telling_twelfths() const override { return {5, 6, 7}; }

  std::vector<Tensor> hidden_states(std::span<const float> samples, std::size_t depth) const override {
    Tensor x = projection_.dense(projection_norm_.normalise(extract_features(samples)));
    const Tensor positions = positions_.convolve(x, 1, positions_.weight.size(3) / 2, position_groups_);
    std::vector<Tensor> states{input_norm_.normalise(x + torch::gelu(positions.slice(0, 0, x.size(0))))};
    for (const Layer& layer : std::span(layers_).first(depth)) {
      x = layer.attention_norm.normalise(layer.attention(states.back()).add_(states.back()));
      states.push_back(layer.feed_norm.normalise(feed_forward(layer.widen, layer.narrow, x).add_(x)));
    }
    return states;
  }

 private:
  struct Convolution {
    Affine filters;
    std::int64_t stride = 1;
  };
  struct Layer {
    SelfAttention attention;
    Affine attention_norm;
    Affine widen;
    Affine narrow;
    Affine feed_norm;
  };

  /// Returns the channels of the last.
  std::int64_t load_convolutions(Checkpoint& checkpoint) {
    const auto& config = checkpoint.config();
    std::int64_t channels = 1;
    for (std::size_t layer = 0; layer < config.at("conv_dim").size(); ++layer) {
      const std::string name = "feature_extractor.conv_layers." + std::to_string(layer);
      const std::int64_t inputs = std::exchange(channels, config.at("conv_dim").at(layer).get<std::int64_t>());
      const std::int64_t kernel = config.at("conv_kernel").at(layer);
      const std::int64_t stride = config.at("conv_stride").at(layer);
      if (layer > 0) {
        convolutions_.push_back({checkpoint.convolution(name + ".conv", {channels, inputs, kernel}), stride});
        continue;
      }
      first_filters_ = checkpoint.raw(name + ".conv.weight", {channels, 1, kernel}).squeeze(1).to(torch::kFloat64);
      first_stride_ = stride;
      first_norm_ = {checkpoint.raw(name + ".layer_norm.weight", channels),
                     checkpoint.raw(name + ".layer_norm.bias", channels)};
    }
    return channels;
  }

  /// Its weight is stored as a direction and a length, under older or newer names.
  void load_positions(Checkpoint& checkpoint, std::int64_t width) {
    const std::string name = "encoder.pos_conv_embed.conv.";
    const bool is_older = checkpoint.contains(name + "weight_g");
    const std::int64_t kernel = checkpoint.size("num_conv_pos_embeddings");
    const Tensor length =
        checkpoint.raw(name + (is_older ? "weight_g" : "parametrizations.weight.original0"), {1, 1, kernel});
    const Tensor direction = checkpoint.raw(name + (is_older ? "weight_v" : "parametrizations.weight.original1"),
                                            {width, width / position_groups_, kernel});
    positions_ = checkpoint.as_convolution(length * direction / direction.square().flatten(0, 1).sum(0).sqrt(),
                                           checkpoint.raw(name + "bias", width));
  }

  Tensor extract_features(std::span<const float> samples) const {
    const Tensor wave = as_tensor(samples).to(torch::kFloat64);
    const Tensor patches = (wave / (wave.var(false) + 1e-7).sqrt()).unfold(0, first_filters_.size(1), first_stride_);
    // The first layer is linear, so the variance that its group norm needs follows from the patches' covariance.
    // Folding the norm into the filters saves several passes over the largest activation in the network.
    const Tensor centred = patches - patches.mean(0);
    const Tensor variance = (first_filters_.mm(centred.t().mm(centred) / centred.size(0)) * first_filters_).sum(1);
    const Tensor filters = first_filters_ * (first_norm_.weight * (variance + 1e-5).rsqrt()).unsqueeze(1);
    const Tensor first =
        torch::linear(centred.to(compute_.device, torch::kFloat32), filters.to(compute_.device, torch::kFloat32),
                      first_norm_.bias.to(compute_.device));
    Tensor x = compute_.to_activation(first);
    for (const auto& [layer, stride] : convolutions_) x = layer.convolve(torch::gelu_(x), stride, 0);
    return torch::gelu_(x);
  }

  Compute compute_;
  Tensor first_filters_;
  std::int64_t first_stride_ = 1;
  Affine first_norm_;
  std::vector<Convolution> convolutions_;
  Affine projection_norm_;
  Affine projection_;
  std::int64_t position_groups_;
  Affine positions_;
  Affine input_norm_;
  std::vector<Layer> layers_;
};

}  // namespace

std::unique_ptr<SpeechEncoder> load_wav2vec2(Checkpoint& checkpoint) { return std::make_unique<Wav2Vec2>(checkpoint); }

}  // namespace isogloss::ml
