#include "core/ml/encoders/pooling_encoder.h"

#include <c10/core/InferenceMode.h>

#include <set>

#include "core/base/error.h"
#include "core/ml/encoders/moments.h"
#include "core/ml/encoders/speech_encoder.h"

namespace isogloss::ml {
namespace {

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
    give_windows([&](const EncoderWindow& window) { moments.add(kept_states(window)); });
    return to_matrix(moments.summary());
  }

  std::vector<Matrix> pooled_states(const EncoderWindow& window) const override {
    const c10::InferenceMode no_gradients;
    compute_.claim_cores();
    std::vector<Matrix> layers;
    for (const Tensor& layer : kept_states(window).unbind()) layers.push_back(to_matrix(layer));
    return layers;
  }

 private:
  /// Kept layers × counted frames × width.
  Tensor kept_states(const EncoderWindow& window) const {
    const std::vector<Tensor> states = network_->hidden_states(window.samples, *layers_.rbegin());
    const Tensor frames =
        as_tensor(window.weights).slice(0, 0, states[0].size(0)).nonzero().flatten().to(compute_.device);
    std::vector<Tensor> kept;
    kept.reserve(layers_.size());
    for (const std::size_t layer : layers_) kept.push_back(states[layer].index_select(0, frames));
    return torch::stack(kept);
  }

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
