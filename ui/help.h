#pragma once

#include <QWidget>

namespace isogloss::ui {

void show_shortcuts(QWidget* parent);
void show_about(QWidget* parent);

}  // namespace isogloss::ui
