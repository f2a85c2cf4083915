#pragma once

#include <QFileDialog>
#include <functional>
#include <vector>

#include "core/base/files.h"

namespace isogloss::ui {

// They all start in the folder that the last one ended in, and at first among the user's documents.

/// Empty if the user cancels.
Path choose_file(QWidget* parent, const QString& title, const QString& filters);
std::vector<Path> choose_files(QWidget* parent, const QString& title);
Path choose_folder(QWidget* parent, const QString& title);

/// Asks where to save, adds the chosen filter's extension if the name has none, and shows any failure of `save`.
void save_file_as(QWidget* parent, const QString& name, const QString& filters,
                  const std::function<void(const Path&)>& save);

/// For the caller to set up and open. It deletes itself on closing.
QFileDialog* make_file_dialog(QWidget* parent, const QString& title);

}  // namespace isogloss::ui
