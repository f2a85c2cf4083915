#pragma once

#include "core/project/project.h"
#include "core/project/run.h"

namespace isogloss::ui {

/// A PDF, or an HTML page that needs no other file, by the extension.
void write_report(const Project& project, const Run& run, const Path& file);

}  // namespace isogloss::ui
