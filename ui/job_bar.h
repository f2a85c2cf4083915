#pragma once

#include <QWidget>

#include "ui/base/job_runner.h"

namespace isogloss::ui {

/// A job's progress and its Cancel button, for the status bar. It shows only while the job runs.
QWidget* make_job_bar(JobRunner& runner);

}  // namespace isogloss::ui
