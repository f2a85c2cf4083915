#pragma once

#include <QWidget>

#include "ui/session/session.h"

namespace isogloss::ui {

// Each asks with a file dialog, and returns nothing if the user cancels.
std::vector<Path> choose_audio_files(QWidget* parent);
std::vector<Path> choose_audio_folder(QWidget* parent);
std::vector<Path> choose_table(QWidget* parent);

/// Imports audio, folders and tables in the background, and then reports what needs attention.
void start_import(Session& session, QWidget* parent, const std::vector<Path>& paths);

/// Fills the session's empty project with the demo, and goes on to the Train page.
void start_demo(Session& session);

}  // namespace isogloss::ui
