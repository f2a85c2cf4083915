#pragma once

#include <QWidget>

namespace isogloss::ui {

class MainWindow;

void add_help_menu(MainWindow& window);

/// The page, keys and text of every action in the window that has a shortcut.
std::vector<QStringList> list_shortcuts(const QWidget* window);
void show_shortcuts(QWidget* window);
void show_about(QWidget* parent);

}  // namespace isogloss::ui
