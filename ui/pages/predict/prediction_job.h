#pragma once

#include <QWidget>

#include "core/jobs/predict.h"
#include "ui/session/session.h"

namespace isogloss::ui {

using PredictionJob = std::function<std::vector<Prediction>(Project&, const Run&, const Monitor&)>;

/// Runs `job` on the selected run in the background, after asking if its encoder has to be downloaded.
void start_prediction(Session& session, QWidget* parent, const PredictionJob& job,
                      const std::function<void(const Run&, const std::vector<Prediction>&)>& show);

}  // namespace isogloss::ui
