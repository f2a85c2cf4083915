#pragma once

#include "core/models/catalogue.h"
#include "core/models/train_request.h"

namespace isogloss {

/// The model's own schedule, fitted to the amount of training audio and overridden by the request.
Schedule choose_schedule(const ModelSpec& model, const TrainRequest& request, double training_seconds,
                         bool has_validation);

}  // namespace isogloss
