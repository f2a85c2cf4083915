#pragma once

#include <QFileDialog>
#include <vector>

#include "core/base/files.h"

namespace isogloss::ui {

// They all start in the folder that the last one ended in, and at first among the user's documents.

/// Empty if the user cancels.
Path choose_file(QWidget* parent, const QString& title, const QString& filters);
std::vector<Path> choose_files(QWidget* parent, const QString& title);
Path choose_folder(QWidget* parent, const QString& title);

/// For the caller to set up and open. It deletes itself on closing.
QFileDialog* make_file_dialog(QWidget* parent, const QString& title);

}  // namespace isogloss::ui
