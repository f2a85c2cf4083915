#pragma once

#include <QWidget>

namespace isogloss::ui {

// The name that labels are signed with.

void apply_saved_user_name();
void ask_for_user_name(QWidget* parent);

}  // namespace isogloss::ui
