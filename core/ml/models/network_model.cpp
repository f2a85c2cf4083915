#include "core/ml/models/network_model.h"

#include <torch/utils.h>

#include <array>
#include <limits>
#include <numeric>
#include <utility>

#include "core/base/stopwatch.h"
#include "core/ml/runtime/tally.h"
#include "core/ml/runtime/weights.h"

namespace isogloss::ml {
namespace {

double share(std::size_t part, std::size_t whole) { return static_cast<double>(part) / static_cast<double>(whole); }

/// Keeps track of the best epoch, and so of when to stop.
class EarlyStopping {
 public:
  explicit EarlyStopping(const FitTask& task)
      : schedule_(task.schedule),
        is_on_(schedule_.patience > 0 &&
               (schedule_.stopping == StoppingRule::TrainingAccuracy || !task.validation.empty())) {}

  bool watches_validation() const { return is_on_ && schedule_.stopping == StoppingRule::ValidationLoss; }
  std::size_t best_epoch() const { return best_epoch_; }
  /// If no later one is better, with `margin` more for the chance that one will be.
  std::size_t last_epoch(std::size_t margin = 0) const {
    return is_on_ ? std::min(schedule_.epochs, best_epoch_ + schedule_.patience + margin) : schedule_.epochs;
  }

  /// Returns whether this is the best epoch so far.
  bool note(std::size_t epoch, const CurvePoint& point) {
    constexpr double kLeastAccuracyGain = 0.005;
    const double score = watches_validation() ? -point.validation->loss : point.training.accuracy;
    if (score <= best_score_ + (watches_validation() ? 0 : kLeastAccuracyGain)) return false;
    best_score_ = score;
    best_epoch_ = epoch;
    return true;
  }

 private:
  Schedule schedule_;
  bool is_on_;
  double best_score_ = -std::numeric_limits<double>::infinity();
  std::size_t best_epoch_ = 0;
};

}  // namespace

Tensor labels_of(std::span<const Example* const> examples, std::size_t field) {
  std::vector<std::int64_t> labels(examples.size());
  std::ranges::transform(examples, labels.begin(), [&](const Example* example) {
    const std::optional label = field == 0 ? example->label : example->side_labels[field - 1];
    return label ? dim(*label) : -1;
  });
  return torch::tensor(labels);
}

NetworkModel::NetworkModel(const ModelParts& parts)
    : chunking_(parts.spec.chunking), class_counts_{dim(parts.shape.classes)}, compute_(parts.compute) {
  for (const std::size_t count : parts.shape.side_classes) class_counts_.push_back(dim(count));
}

std::int64_t NetworkModel::output_count() const { return std::reduce(class_counts_.begin(), class_counts_.end()); }

FitReport NetworkModel::fit(const FitTask& task) {
  to(compute_.device);
  random_ = make_random(task.seed, Stream::Fit);
  const std::size_t steps = start_training(task);
  EarlyStopping stopping(task);
  // Where validation only draws the curves, it should not take much of the time.
  const std::size_t validation_interval = stopping.watches_validation() ? 1 : 1 + task.schedule.epochs / 20;

  FitReport report;
  NamedTensors best_weights;
  for (std::size_t epoch = 1; epoch <= stopping.last_epoch(); ++epoch) {
    const std::size_t expected = stopping.last_epoch(2);
    CurvePoint point{.epoch = static_cast<double>(epoch),
                     .training = train_epoch(task, epoch, steps, expected, report)};
    if (!task.validation.empty() && (task.schedule.epochs - epoch) % validation_interval == 0) {
      point.validation = validate(task, share(epoch, expected));
    }
    if (stopping.note(epoch, point) && stopping.watches_validation()) best_weights = snapshot(*this);
    task.on_epoch(std::move(point));
  }
  report.choices = std::to_string(stopping.last_epoch()) + " epochs";
  if (stopping.watches_validation()) {
    restore(*this, best_weights);
    report.choices += ", the best being epoch " + std::to_string(stopping.best_epoch());
  }
  const torch::NoGradGuard no_gradients;
  eval();
  finish_training(task);
  return report;
}

CurveScores NetworkModel::train_epoch(const FitTask& task, std::size_t epoch, std::size_t steps,
                                      std::size_t expected_epochs, FitReport& report) {
  train();
  Tally tally(static_cast<std::size_t>(class_counts_[0]));
  // Reading a step's loss would make a GPU wait for the next step to be prepared.
  constexpr std::size_t kStepsUnread = 16;
  std::vector<std::array<Tensor, 3>> unread;
  const Stopwatch stopwatch;
  for (std::size_t step = 0; step < steps; ++step) {
    const std::size_t steps_done = (epoch - 1) * steps + step;
    task.on_progress(share(steps_done, expected_epochs * steps));
    const Batch batch = make_batch(task, step);
    const auto size = std::ssize(batch.examples);
    const auto logits =
        chunk_logits(compute_.to_activation(batch.chunks)).to(torch::kFloat32).split_with_sizes(class_counts_, 1);
    std::vector<Tensor> losses;
    for (const Tensor& field_logits : logits) {
      const Tensor labels = labels_of(batch.examples, losses.size()).to(compute_.device, true);
      losses.push_back(torch::cross_entropy_loss(field_logits, labels, {}, at::Reduction::Sum, -1, label_smoothing()) /
                       size);
    }
    torch::stack(losses).sum().backward();
    descend(task.schedule.learning_rate, share(steps_done, task.schedule.epochs * steps));
    unread.push_back({losses[0].detach(), logits[0].detach(), labels_of(batch.examples, 0)});
    if (unread.size() == kStepsUnread || step + 1 == steps) {
      for (const auto& [loss, outputs, labels] : std::exchange(unread, {})) {
        tally.add_loss(loss.item<double>(), labels.size(0));
        tally.add_verdicts(outputs, labels);
      }
    }
    report.chunks_trained += size;
  }
  report.training_seconds += stopwatch.seconds();
  return tally.scores();
}

CurveScores NetworkModel::validate(const FitTask& task, double progress) {
  const torch::NoGradGuard no_gradients;
  eval();
  Tally tally(static_cast<std::size_t>(class_counts_[0]));
  for (const Example& example : task.validation) {
    task.on_progress(progress);
    const Tensor logits = recording_logits(example.features->whole()).narrow(1, 0, class_counts_[0]);
    tally.add_loss(-logits.log_softmax(1).select(1, dim(example.label)).mean().item<double>(), logits.size(0));
    tally.add_verdict(example.label, best_class(combine(logits).scores));
  }
  return tally.scores();
}

std::vector<Verdict> NetworkModel::judge(const Matrix& features) {
  const torch::NoGradGuard no_gradients;
  eval();
  const Tensor logits = recording_logits(features);
  require_finite(logits.sum().item<double>());  // The last step may have broken the weights.
  std::vector<Verdict> verdicts;
  for (const Tensor& field_logits : logits.split_with_sizes(class_counts_, 1))
    verdicts.push_back(combine(field_logits));
  return verdicts;
}

void NetworkModel::write(const Path& file) const { save_tensors(file, snapshot(*this)); }

void NetworkModel::read(const Path& file) {
  load_weights(*this, file);
  to(compute_.device);
}

std::int64_t NetworkModel::parameter_count() const { return count_parameters(*this); }

}  // namespace isogloss::ml
