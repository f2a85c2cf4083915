#pragma once

#include <QWidget>

#include "core/jobs/import.h"
#include "ui/session/session.h"

namespace isogloss::ui {

// Each asks with a file dialog, and returns nothing if the user cancels.
std::vector<Path> choose_audio_files(QWidget* parent);
std::vector<Path> choose_audio_folder(QWidget* parent);
std::vector<Path> choose_table(QWidget* parent);

/// Imports audio and folders in the background, and then shows each table's preview.
void start_import(Session& session, QWidget* parent, const std::vector<Path>& paths);
/// With no preview. It reports what needs attention.
void queue_import(Session& session, QWidget* parent, const ImportRequest& request);
/// Asks for a pattern, and takes fields from the names of files and folders.
void import_names(Session& session, QWidget* parent);

/// Asks where, and writes these recordings, or else all, as CSV or XLSX.
void export_table(Session& session, QWidget* parent, const std::optional<std::vector<RecordingId>>& only = {});

/// Fills the session's empty project with the demo, and goes on to the Train page.
void start_demo(Session& session);

/// The summary goes to the status bar, and any problems to a message.
void report_outcome(Session& session, QWidget* parent, const std::string& summary, const QStringList& problems);

}  // namespace isogloss::ui
