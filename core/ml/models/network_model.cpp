#include "core/ml/models/network_model.h"

#include <torch/utils.h>

#include <limits>

#include "core/base/stopwatch.h"
#include "core/ml/runtime/weights.h"

namespace isogloss::ml {
namespace {

double share(std::size_t part, std::size_t whole) { return static_cast<double>(part) / static_cast<double>(whole); }

}  // namespace

FitReport NetworkModel::fit(const FitTask& task) {
  to(compute_.device);
  const Schedule& schedule = task.schedule;
  const bool stops_early = schedule.patience > 0 && !task.validation.empty();
  // Without early stopping, validation only draws the curves and should not take much of the time.
  const std::size_t validation_interval = stops_early ? 1 : 1 + schedule.epochs / 20;
  const std::size_t steps = start_training(task);

  FitReport report;
  NamedTensors best_weights;
  double best_loss = std::numeric_limits<double>::infinity();
  std::size_t best_epoch = 0;
  std::size_t last_epoch = schedule.epochs;
  for (std::size_t epoch = 1; epoch <= last_epoch; ++epoch) {
    const std::size_t expected =
        stops_early ? std::min(schedule.epochs, best_epoch + schedule.patience + 2) : last_epoch;
    CurvePoint point{.epoch = static_cast<double>(epoch),
                     .training = train_epoch(task, epoch, steps, expected, report)};
    if (!task.validation.empty() && (schedule.epochs - epoch) % validation_interval == 0) {
      std::vector<ScoredCase> held_out;
      point.validation = validate(task, share(epoch, expected), held_out);
      if (!stops_early || point.validation->loss < best_loss) {
        best_loss = point.validation->loss;
        best_epoch = epoch;
        report.held_out = std::move(held_out);
        if (stops_early) best_weights = snapshot(*this);
      }
    }
    if (stops_early) last_epoch = std::min(schedule.epochs, best_epoch + schedule.patience);
    task.on_epoch(std::move(point));
  }
  report.choices = std::to_string(last_epoch) + " epochs";
  if (stops_early) {
    restore(*this, best_weights);
    report.choices += ", the best being epoch " + std::to_string(best_epoch);
  }
  const torch::NoGradGuard no_gradients;
  eval();
  if (finish_training(task)) {
    report.held_out.clear();
    for (const Example& example : task.validation) report.held_out.push_back({score(*example.features), example.label});
  }
  return report;
}

CurveScores NetworkModel::train_epoch(const FitTask& task, std::size_t epoch, std::size_t steps,
                                      std::size_t expected_epochs, FitReport& report) {
  train();
  Tally tally(classes_);
  const Stopwatch stopwatch;
  for (std::size_t step = 0; step < steps; ++step) {
    const std::size_t steps_done = (epoch - 1) * steps + step;
    task.on_progress(share(steps_done, expected_epochs * steps));
    const Batch batch = make_batch(task, step);
    const auto [loss, logits] = training_loss({compute_.to_activation(batch.chunks), batch.labels.to(compute_.device)});
    loss.backward();
    descend(task.schedule.learning_rate, share(steps_done, task.schedule.epochs * steps));
    tally.add_loss(loss.item<double>(), batch.labels.size(0));
    tally.add_verdicts(logits, batch.labels);
    report.chunks_trained += batch.labels.size(0);
  }
  report.training_seconds += stopwatch.seconds();
  return tally.scores();
}

CurveScores NetworkModel::validate(const FitTask& task, double progress, std::vector<ScoredCase>& held_out) {
  const torch::NoGradGuard no_gradients;
  eval();
  Tally tally(classes_);
  for (const Example& example : task.validation) {
    task.on_progress(progress);
    RecordingVerdict verdict = judge(*example.features);
    const Tensor losses = -verdict.logits.log_softmax(1).select(1, dim(example.label));
    tally.add_loss(losses.mean().item<double>(), losses.size(0));
    tally.add_verdict(example.label, best_class(verdict.scores));
    held_out.push_back({.scores = std::move(verdict.scores), .truth = example.label});
  }
  return tally.scores();
}

std::vector<float> NetworkModel::score(const Matrix& features) {
  const torch::NoGradGuard no_gradients;
  eval();
  const RecordingVerdict verdict = judge(features);
  Tally(classes_).add_loss(verdict.logits.sum().item<double>(), 1);  // The last step may have broken the weights.
  return verdict.scores;
}

void NetworkModel::save(const Path& file) const { save_tensors(file, snapshot(*this)); }

void NetworkModel::load(const Path& file) {
  load_weights(*this, file);
  to(compute_.device);
}

std::int64_t NetworkModel::parameter_count() const { return count_parameters(*this); }

}  // namespace isogloss::ml
