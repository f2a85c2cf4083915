#pragma once

#include "core/models/catalogue.h"
#include "core/models/train_request.h"

namespace isogloss {

/// The request's model, with its segment length. Throws if any of the request's numbers is out of range.
ModelSpec configure_model(const TrainRequest& request);

/// The model's own schedule, fitted to the amount of training audio and overridden by the request.
Schedule choose_schedule(const ModelSpec& model, const TrainRequest& request, double training_seconds,
                         bool has_validation);

}  // namespace isogloss
