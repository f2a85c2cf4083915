#include "core/features/speech_features.h"
#include "core/ml/layers/mixed_precision.h"
#include "core/ml/models/models.h"
#include "core/ml/models/network_model.h"
#include "core/ml/models/speech_augmenter.h"
#include "core/ml/models/tdnn_network.h"

namespace isogloss::ml {
namespace {

/// A time-delay network trained on short crops. Whole recordings are then judged by ridge regression on its
/// embeddings, which suits them better than the layer that it learnt for crops.
class Tdnn : public NetworkModel {
 public:
  Tdnn(const ModelSpec& spec, const ModelShape& shape, const Compute& compute)
      : NetworkModel(spec, shape.classes, compute),
        augmenter_(speech_mel(shape.front_end.rate), spec.chunking.frames),
        embedder_(register_module("embedder", std::make_shared<TdnnEmbedder>(kSpeechBands))),
        output_(register_module("output", torch::nn::Linear(TdnnEmbedder::kSize, dim(shape.classes)))),
        centre_(register_buffer("centre", torch::zeros(TdnnEmbedder::kSize))),
        spread_(register_buffer("spread", torch::ones(TdnnEmbedder::kSize))),
        ridge_(register_buffer("ridge", torch::zeros({TdnnEmbedder::kSize + 1, dim(shape.classes)}))) {}

 private:
  std::size_t start_training(const FitTask& task) override {
    random_ = make_random(task.seed, Stream::Fit);
    is_learning_ = true;
    by_class_.assign(classes(), {});
    for (const Example& example : task.training) by_class_[example.label].push_back(example.features);
    std::vector<Tensor> filters;
    std::vector<Tensor> others;
    for (const auto& item : named_parameters())
      (item.key().ends_with("filters") ? filters : others).push_back(item.value());
    muon_.emplace(filters, 0.1, compute().format);
    adam_.emplace(others, 0.05, Decay::Decoupled);
    return task.schedule.steps_per_epoch;
  }

  /// Every class is as likely as any other.
  Batch make_batch(const FitTask& task, std::size_t /*step_in_epoch*/) override {
    std::vector<const Matrix*> recordings;
    std::vector<std::int64_t> labels;
    while (labels.size() < task.schedule.batch_size) {
      const std::size_t label = random_index(random_, classes());
      recordings.push_back(by_class_[label][random_index(random_, by_class_[label].size())]);
      labels.push_back(dim(label));
    }
    return {augmenter_.make_crops(recordings, random_), torch::tensor(labels)};
  }

  std::pair<Tensor, Tensor> training_loss(const Batch& batch) override {
    constexpr double kLabelSmoothing = 0.1;
    const Tensor logits = apply_dense(output_, embedder_->forward(batch.chunks));
    return {torch::cross_entropy_loss(logits, batch.labels, {}, at::Reduction::Mean, -100, kLabelSmoothing), logits};
  }

  void descend(double learning_rate, double progress) override {
    constexpr double kWarmUp = 0.05;
    const double rate = learning_rate * std::min(progress / kWarmUp, (1 - progress) / (1 - kWarmUp));
    muon_->step(rate);
    adam_->step(0.3 * rate);
  }

  bool finish_training(const FitTask& task) override {
    constexpr double kUsualSharpness = 6;  // For when there is nothing to calibrate on.
    std::vector<Tensor> embeddings;
    std::vector<std::int64_t> labels;
    for (const Example& example : task.training) {
      task.on_progress(1);
      embeddings.push_back(embed(*example.features));
      labels.push_back(dim(example.label));
    }
    const Tensor all = torch::cat(embeddings);
    centre_.copy_(all.mean(0));
    spread_.copy_(all.std(0, false) + 1e-3);
    const Tensor inputs = ridge_inputs(all).to(torch::kCPU, torch::kFloat64);
    const Tensor is_class = torch::one_hot(torch::tensor(labels), dim(classes())).to(torch::kFloat64);
    const Tensor weighted = inputs * (is_class / is_class.mean(0)).mean(1, true);
    const Tensor normal = weighted.t().mm(inputs) + torch::eye(inputs.size(1));
    ridge_.copy_(kUsualSharpness * torch::linalg_solve(normal, weighted.t().mm(is_class - is_class.mean())));
    is_learning_ = false;
    return true;
  }

  RecordingVerdict judge(const Matrix& features) override {
    const Tensor embedding = embed(features);
    const Tensor logits = is_learning_ ? apply_dense(output_, embedding) : ridge_inputs(embedding).mm(ridge_);
    return {.scores = to_vector(logits), .logits = logits};
  }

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

  SpeechAugmenter augmenter_;
  std::shared_ptr<TdnnEmbedder> embedder_;
  torch::nn::Linear output_;
  Tensor centre_;
  Tensor spread_;
  Tensor ridge_;
  bool is_learning_ = false;
  Random random_ = make_random(0, Stream::Fit);
  std::vector<std::vector<const Matrix*>> by_class_;
  std::optional<Muon> muon_;
  std::optional<Adam> adam_;
};

}  // namespace

std::unique_ptr<Model> make_tdnn(const ModelSpec& spec, const ModelShape& shape, const Compute& compute) {
  return std::make_unique<Tdnn>(spec, shape, compute);
}

}  // namespace isogloss::ml
