#pragma once

#include <QWidget>

class QMenu;

namespace isogloss::ui {

class MainWindow;

/// The manual, the shortcuts and the credits.
void add_help_actions(QMenu* menu, MainWindow& window);

/// The page, keys and text of every action in the window that has a shortcut.
std::vector<QStringList> list_shortcuts(const QWidget* window);
void show_shortcuts(QWidget* window);
void show_about(QWidget* parent);

}  // namespace isogloss::ui
