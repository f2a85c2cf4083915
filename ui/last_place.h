#pragma once

#include "ui/workbench.h"

namespace isogloss::ui {

/// Goes to the page, field, run, recording and selection at which the project was left, and keeps track of them.
void restore_last_place(Workbench& workbench);

}  // namespace isogloss::ui
