#include "core/features/speech_features.h"
#include "core/ml/layers/mixed_precision.h"
#include "core/ml/models/network_model.h"
#include "core/ml/models/speech_augmenter.h"
#include "core/ml/models/tdnn_network.h"

namespace isogloss::ml {
namespace {

/// A time-delay network trained on short crops. Whole recordings are then judged by ridge regression on its
/// embeddings, which suits them better than the layer that it learnt for crops.
class Tdnn : public NetworkModel {
 public:
  explicit Tdnn(const ModelParts& parts)
      : NetworkModel(parts),
        mel_(speech_mel(parts.shape.front_end.rate)),
        embedder_(register_module("embedder", std::make_shared<TdnnEmbedder>(kSpeechBands))),
        output_(register_module("output", torch::nn::Linear(TdnnEmbedder::kSize, output_count()))),
        centre_(register_buffer("centre", torch::zeros(TdnnEmbedder::kSize))),
        spread_(register_buffer("spread", torch::ones(TdnnEmbedder::kSize))),
        ridge_(register_buffer("ridge", torch::zeros({TdnnEmbedder::kSize + 1, output_count()}))) {}

 private:
  std::size_t start_training(const FitTask& task) override {
    is_learning_ = true;
    augmenter_.emplace(mel_, chunking().frames, task.schedule.augments_strongly);
    // Drawing classes by the root of their size lets the network hear the many speakers of a large class.
    // Adding the classes' odds to the logits in training takes out the preference that this leaves.
    std::vector<float> sizes(static_cast<std::size_t>(output_count()));
    for (const Example& example : task.training) ++sizes[example.label];
    const float power = task.schedule.balances ? 0.5F : 0.0F;
    std::vector<double> chances(task.training.size());
    std::ranges::transform(task.training, chances.begin(),
                           [&](const Example& example) { return std::pow(sizes[example.label], -power); });
    draw_ = {chances.begin(), chances.end()};
    log_odds_ = (power * as_tensor(sizes).clamp_min(1).log()).to(compute().device);

    std::vector<Tensor> filters;
    std::vector<Tensor> others;
    for (const auto& item : named_parameters())
      (item.key().ends_with("filters") ? filters : others).push_back(item.value());
    muon_.emplace(filters, 0.1, compute().format);
    adam_.emplace(others, 0.05, Decay::Decoupled);
    return task.schedule.steps_per_epoch;
  }

  Batch make_batch(const FitTask& task, std::size_t /*step_in_epoch*/) override {
    std::vector<const Example*> examples;
    std::vector<const StoredFeatures*> recordings;
    while (examples.size() < task.schedule.batch_size) {
      recordings.push_back(examples.emplace_back(&task.training[draw_(random())])->features);
    }
    return {augmenter_->make_crops(recordings, random()), examples};
  }

  Tensor chunk_logits(const Tensor& chunks) override {
    return apply_dense(output_, embedder_->forward(chunks)) + log_odds_;
  }
  double label_smoothing() const override { return 0.1; }

  void descend(double learning_rate, double progress) override {
    constexpr double kWarmUp = 0.05;
    const double rate = learning_rate * std::min(progress / kWarmUp, (1 - progress) / (1 - kWarmUp));
    muon_->step(rate);
    adam_->step(0.3 * rate);
  }

  void finish_training(const FitTask& task) override {
    constexpr double kUsualSharpness = 6;  // For when there is nothing to calibrate on.
    std::vector<Tensor> embeddings;
    std::vector<const Example*> examples;
    for (const Example& example : task.training) {
      task.on_progress(1);
      embeddings.push_back(embed(examples.emplace_back(&example)->features->whole()));
    }
    const Tensor all = torch::cat(embeddings);
    centre_.copy_(all.mean(0));
    spread_.copy_(all.std(0, false) + 1e-3);
    const Tensor inputs = ridge_inputs(all).to(torch::kCPU, torch::kFloat64);
    std::vector<Tensor> solutions;
    for (const std::int64_t classes : class_counts()) {
      // A recording without this field's label has a row of zeros, and so no weight.
      const Tensor is_class =
          (labels_of(examples, solutions.size()).unsqueeze(1) == torch::arange(classes)).to(torch::kFloat64);
      const Tensor weights =
          task.schedule.balances ? (is_class / is_class.mean(0).clamp_min(1e-9)).mean(1, true) : is_class.sum(1, true);
      const Tensor weighted = (inputs * weights).t();
      solutions.push_back(torch::linalg_solve(weighted.mm(inputs) + torch::eye(inputs.size(1)),
                                              weighted.mm(is_class - is_class.mean())));
    }
    ridge_.copy_(kUsualSharpness * torch::cat(solutions, 1));
    is_learning_ = false;
  }

  Tensor recording_logits(const Matrix& features) override {
    const Tensor embedding = embed(features);
    return is_learning_ ? apply_dense(output_, embedding) : ridge_inputs(embedding).mm(ridge_);
  }

  Verdict combine(const Tensor& logits) const override { return {.scores = to_vector(logits)}; }

  Tensor embed(const Matrix& features) {
    // Whole seconds, since libtorch compiles its convolutions anew for each length.
    constexpr std::size_t kSecond = 100;
    const std::size_t frames = std::max(chunking().frames, (features.rows() + kSecond - 1) / kSecond * kSecond);
    const Tensor padded = torch::empty({1, dim(frames), dim(features.columns())});
    copy_chunk(features, 0, as_span(padded));
    return embedder_->forward(compute().to_activation(padded));
  }

  Tensor ridge_inputs(const Tensor& embeddings) const {
    const Tensor standard = (embeddings - centre_) / spread_;
    return torch::constant_pad_nd(standard / (standard.norm(2, 1, true) + 1e-12), {0, 1}, 1);
  }

  MelSettings mel_;
  std::shared_ptr<TdnnEmbedder> embedder_;
  torch::nn::Linear output_;
  Tensor centre_;
  Tensor spread_;
  Tensor ridge_;
  bool is_learning_ = false;
  std::discrete_distribution<std::size_t> draw_;
  Tensor log_odds_;
  std::optional<SpeechAugmenter> augmenter_;
  std::optional<Muon> muon_;
  std::optional<Adam> adam_;
};

const ListedModel<Tdnn> kTdnn("tdnn");

}  // namespace
}  // namespace isogloss::ml
