#include <torch/nn/modules/rnn.h>

#include "core/features/spectral_features.h"
#include "core/ml/layers/mixed_precision.h"
#include "core/ml/models/chunk_network.h"

namespace isogloss::ml {
namespace {

/// The singing paper's CNN-RNN. Its authors' code steps along frequency; this steps along time.
class CnnRnn : public ChunkNetwork {
 public:
  explicit CnnRnn(const ModelParts& parts)
      : ChunkNetwork(parts),
        stem_(register_module("stem", torch::nn::Conv2d(1, 32, 10))),
        narrow_(register_module("narrow", torch::nn::Conv2d(32, 16, 1))),
        depthwise_(register_module("depthwise", torch::nn::Conv2d(torch::nn::Conv2dOptions(16, 16, 5).groups(16)))),
        wide_(register_module("wide", torch::nn::Conv2d(16, 32, 1))),
        merge_(register_module("merge", torch::nn::Linear(32, 1))),
        lstm_(register_module(
            "lstm",
            torch::nn::LSTM(torch::nn::LSTMOptions(kBands, 32).num_layers(2).bidirectional(true).batch_first(true)))),
        output_(register_module("output", torch::nn::Linear(64, output_count()))) {}

 private:
  static constexpr std::int64_t kBands = ((kSingingMel.bands - 7) / 2 + 2) / 2;

  Tensor chunk_logits(const Tensor& chunks) override {
    Tensor x = block("stem", {branch_of(stem_, as_images(chunks), 1)}, Pooling::TwoByTwo);
    x = shown("narrow", narrow_->weight, apply_conv(narrow_, x, 1));
    x = shown("depthwise", depthwise_->weight, apply_conv(depthwise_, x, 1));
    x = block("wide", {branch_of(wide_, x, 1)}, Pooling::TwoByTwo);
    const Tensor steps = apply_dense(merge_, x.permute({0, 2, 3, 1})).squeeze(3);
    // The last step of each direction, so that both have heard the whole chunk.
    const Tensor last_states = std::get<0>(std::get<1>(lstm_->forward(steps.to(torch::kFloat32))));
    return apply_dense(output_, torch::cat({last_states[-2], last_states[-1]}, 1));
  }

  torch::nn::Conv2d stem_;
  torch::nn::Conv2d narrow_;
  torch::nn::Conv2d depthwise_;
  torch::nn::Conv2d wide_;
  torch::nn::Linear merge_;
  torch::nn::LSTM lstm_;
  torch::nn::Linear output_;
};

const ListedModel<CnnRnn> kCnnRnn("cnn-rnn");

}  // namespace
}  // namespace isogloss::ml
