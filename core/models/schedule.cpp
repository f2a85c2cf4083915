#include "core/models/schedule.h"

#include <algorithm>
#include <cmath>

namespace isogloss {
namespace {

/// The steps grow with the square root of the audio: a large corpus needs fewer passes.
Schedule tdnn_schedule(const ModelSpec& model, const TrainRequest& request, double training_seconds) {
  const double hours = training_seconds / 3600;
  const double steps = std::max(200.0, std::min(1850 * std::sqrt(hours), 1500 * hours)) * (request.thorough ? 3 : 1);
  Schedule schedule = model.schedule;
  schedule.batch_size = request.batch_size.value_or(hours < 0.5 ? schedule.batch_size / 2 : schedule.batch_size);
  const double seconds_per_step = static_cast<double>(schedule.batch_size * model.chunking.frames) / 100;
  const double steps_per_epoch = std::max(1.0, std::round(training_seconds / seconds_per_step));
  schedule.steps_per_epoch = static_cast<std::size_t>(steps_per_epoch);
  schedule.epochs = static_cast<std::size_t>(std::max(1.0, std::round(steps / steps_per_epoch)));
  return schedule;
}

}  // namespace

Schedule choose_schedule(const ModelSpec& model, const TrainRequest& request, double training_seconds,
                         bool has_validation) {
  Schedule schedule =
      model.architecture == Architecture::Tdnn ? tdnn_schedule(model, request, training_seconds) : model.schedule;
  if (schedule.patience > 0 && !has_validation) schedule.epochs = model.fixed_epochs;
  schedule.epochs = request.epochs.value_or(schedule.epochs);
  schedule.batch_size = request.batch_size.value_or(schedule.batch_size);
  schedule.learning_rate = request.learning_rate.value_or(schedule.learning_rate);
  return schedule;
}

}  // namespace isogloss
