#include "core/ml/encoders/pooling_encoder.h"

#include <c10/core/InferenceMode.h>

#include <set>

#include "core/base/error.h"
#include "core/ml/encoders/speech_encoder.h"

namespace isogloss::ml {
namespace {

/// Sums over frames, for several layers at once.
class Moments {
 public:
  /// `states` are layers × frames × width.
  void add(const Tensor& states) {
    constexpr std::int64_t kCorrelatedChannels = 256;  // More score no better, and the statistics grow as the square.
    const Tensor normalised = torch::layer_norm(states.to(torch::kFloat32), states.size(-1));
    const Tensor correlated = normalised.slice(2, 0, kCorrelatedChannels);
    count_ += static_cast<double>(states.size(1));
    sums_ = sums_ + normalised.sum(1).to(torch::kCPU, torch::kFloat64);
    squares_ = squares_ + normalised.square().sum(1).to(torch::kCPU, torch::kFloat64);
    products_ = products_ + correlated.mT().bmm(correlated).to(torch::kCPU, torch::kFloat64);
  }

  Tensor summary() const {
    const std::int64_t channels = products_.size(1);
    const Tensor mean = sums_ / std::max(count_, 1.0);
    const Tensor deviation = ((squares_ / std::max(count_, 1.0) - mean.square()).clamp_min(0) + 1e-6).sqrt();
    const auto outer = [&](const Tensor& values) {
      return values.slice(1, 0, channels).unsqueeze(2) * values.slice(1, 0, channels).unsqueeze(1);
    };
    const Tensor correlation = (products_ / std::max(count_, 1.0) - outer(mean)) / outer(deviation);

    // The shift keeps the logarithm from magnifying directions that hold only noise.
    const auto [eigenvalues, eigenvectors] = torch::linalg_eigh(correlation.to(torch::kFloat32));
    const Tensor logarithm =
        (eigenvectors * (eigenvalues.clamp_min(0) + 0.1).log().unsqueeze(1)).bmm(eigenvectors.mT());
    const Tensor above_diagonal = torch::triu_indices(channels, channels, 1);
    const Tensor rows = logarithm.flatten(1).index_select(1, above_diagonal[0] * channels + above_diagonal[1]);

    const Tensor plain = torch::cat({mean, deviation}).view({1, -1}).to(torch::kFloat32);
    return torch::cat({rows, torch::constant_pad_nd(plain, {0, rows.size(1) - plain.size(1)})});
  }

 private:
  double count_ = 0;
  Tensor sums_ = torch::zeros({}, torch::kFloat64);
  Tensor squares_ = sums_;
  Tensor products_ = sums_;
};

class PoolingEncoder : public Encoder {
 public:
  PoolingEncoder(std::unique_ptr<SpeechEncoder> network, Compute compute)
      : network_(std::move(network)), compute_(std::move(compute)) {
    for (const std::size_t twelfths : network_->telling_twelfths()) layers_.insert(layer_at(twelfths));
  }

  std::vector<Matrix> hidden_states(std::span<const float> samples) const override {
    const c10::InferenceMode no_gradients;
    compute_.claim_cores();
    std::vector<Matrix> states;
    for (const Tensor& state : network_->hidden_states(samples, network_->layer_count()))
      states.push_back(to_matrix(state));
    return states;
  }

  Matrix hidden_state(std::span<const float> samples, std::size_t twelfths) const override {
    const c10::InferenceMode no_gradients;
    compute_.claim_cores();
    return to_matrix(network_->hidden_states(samples, layer_at(twelfths)).back());
  }

  Matrix summarise(const std::function<void(const WindowSink&)>& give_windows) const override {
    const c10::InferenceMode no_gradients;
    compute_.claim_cores();
    Moments moments;
    give_windows([&](const EncoderWindow& window) {
      const std::vector<Tensor> states = network_->hidden_states(window.samples, *layers_.rbegin());
      const Tensor frames =
          as_tensor(window.weights).slice(0, 0, states[0].size(0)).nonzero().flatten().to(compute_.device);
      std::vector<Tensor> kept;
      kept.reserve(layers_.size());
      for (const std::size_t layer : layers_) kept.push_back(states[layer].index_select(0, frames));
      moments.add(torch::stack(kept));
    });
    return to_matrix(moments.summary());
  }

 private:
  std::size_t layer_at(std::size_t twelfths) const { return (network_->layer_count() * twelfths + 11) / 12; }

  std::unique_ptr<SpeechEncoder> network_;
  Compute compute_;
  std::set<std::size_t> layers_;
};

}  // namespace

std::unique_ptr<Encoder> load_pooling_encoder(const Path& folder, const Hardware& hardware) {
  const Compute compute(hardware);
  return with_context("Cannot use the model in " + folder.string(), [&] {
    Checkpoint checkpoint(folder, hardware);
    const std::string type = checkpoint.config().value("model_type", "");
    if (type != "whisper" && type != "wav2vec2")
      throw Error("it is of the type “" + type + "”, not whisper or wav2vec2.");
    return std::make_unique<PoolingEncoder>(type == "whisper" ? load_whisper(checkpoint) : load_wav2vec2(checkpoint),
                                            compute);
  });
}

}  // namespace isogloss::ml
