#pragma once

#include <QWidget>

#include "core/jobs/predict.h"
#include "ui/session/session.h"

namespace isogloss::ui {

/// The prediction's classes.
std::vector<std::size_t> likeliest_first(const Prediction& prediction);

/// Gives `start` the selected run, after asking if its encoder has to be downloaded.
void with_usable_run(Session& session, QWidget* parent, const std::function<void(const Run&)>& start);

using PredictionJob = std::function<std::vector<Prediction>(Project&, const Run&, const Monitor&)>;

/// Runs `job` on the selected run in the background.
void start_prediction(Session& session, QWidget* parent, const PredictionJob& job,
                      const std::function<void(const Run&, const std::vector<Prediction>&)>& show);

}  // namespace isogloss::ui
