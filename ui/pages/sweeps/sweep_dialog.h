#pragma once

#include <QWidget>

#include "core/project/experiment.h"
#include "ui/session/session.h"

namespace isogloss::ui {

/// Asks which of the request's settings to vary, and then runs the sweep or saves it as a file.
void ask_for_sweep(Session& session, QWidget* parent, const TrainRequest& request);

/// Queues the experiment's missing runs in the worker, after asking about any download that they need.
void start_experiment(Session& session, QWidget* parent, const Experiment& experiment);

void save_request_file(QWidget* parent, const Experiment& experiment);

}  // namespace isogloss::ui
