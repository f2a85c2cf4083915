#include "core/models/schedule.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/phrase.h"

namespace isogloss {
namespace {

/// The steps grow with the square root of the audio: a large corpus needs fewer passes.
Schedule tdnn_schedule(const ModelSpec& model, const TrainRequest& request, double training_seconds) {
  const double hours = training_seconds / 3600;
  const double steps = std::max(200.0, std::min(2000 * std::sqrt(hours), 1500 * hours)) * (request.thorough ? 2 : 1);
  Schedule schedule = model.schedule;
  schedule.augments_strongly = request.thorough;
  schedule.batch_size = request.batch_size.value_or(hours < 0.5 ? schedule.batch_size / 2 : schedule.batch_size);
  const double seconds_per_step = static_cast<double>(schedule.batch_size * model.chunking.frames) / 100;
  const double steps_per_epoch = std::max(1.0, std::round(training_seconds / seconds_per_step));
  schedule.steps_per_epoch = static_cast<std::size_t>(steps_per_epoch);
  schedule.epochs = static_cast<std::size_t>(std::max(1.0, std::round(steps / steps_per_epoch)));
  return schedule;
}

template <class Number>
void require_range(std::string_view name, std::optional<Number> value, double least, double most) {
  const auto number = value ? static_cast<double>(*value) : least;
  if (std::isnan(number) || number < least || number > most) {
    throw Error(phrase("The {} must be from {} to {}.", name, least, most));
  }
}

}  // namespace

ModelSpec configure_model(const TrainRequest& request) {
  require_range(phrase("number of classes"), request.top, 1, 1e6);
  require_range(phrase("most recordings per class"), request.per_class, 1, 1e6);
  require_range(phrase("most training recordings per class"), request.train_per_class, 1, 1e6);
  require_range(phrase("number of folds"), std::optional(request.folds), 1, 1e6);
  require_range(phrase("number of epochs"), request.epochs, 1, 1e6);
  require_range("patience", request.patience, 1, 1e6);
  require_range(phrase("batch size"), request.batch_size, 1, 4096);
  require_range(phrase("learning rate"), request.learning_rate, 1e-12, 1e38);
  require_range(phrase("level of the added noise, in decibels below the sound,"), request.noise_db, -20, 100);
  require_range(phrase("segment length, in frames,"), request.segment_frames, 20, 3000);
  ModelSpec model = find_model(request.model);
  if (request.segment_frames && model.is_network()) {
    model.chunking = {.frames = *request.segment_frames,
                      .hop = *request.segment_frames * model.chunking.hop / model.chunking.frames};
  }
  return model;
}

Schedule choose_schedule(const ModelSpec& model, const TrainRequest& request, double training_seconds,
                         bool has_validation) {
  Schedule schedule =
      model.architecture == Architecture::Tdnn ? tdnn_schedule(model, request, training_seconds) : model.schedule;
  schedule.stopping = request.stopping;
  schedule.balances = request.balance;
  if (schedule.patience > 0) {
    schedule.patience = request.patience.value_or(schedule.patience);
    if (!has_validation && request.stopping == StoppingRule::ValidationLoss) {
      schedule.epochs = model.fixed_epochs;
      schedule.patience = 0;
    }
  }
  schedule.epochs = request.epochs.value_or(schedule.epochs);
  schedule.batch_size = request.batch_size.value_or(schedule.batch_size);
  schedule.learning_rate = request.learning_rate.value_or(schedule.learning_rate);
  return schedule;
}

}  // namespace isogloss
