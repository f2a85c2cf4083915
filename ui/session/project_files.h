#pragma once

#include <QVariant>
#include <vector>

#include "core/base/files.h"

namespace isogloss::ui {

constexpr std::string_view kProjectExtension = ".isogloss";

/// Where projects go unless the user says otherwise: "Isogloss" among the user's documents.
Path projects_folder();

/// A path in that folder that is not in use.
Path unused_project_path(const std::string& name);

/// Newest first, without those that are gone.
std::vector<Path> recent_projects();
void remember_project(const Path& project);

/// How this user left a view of the project. It is kept on this computer, so that looking never changes the file.
QVariant recall_view(const Path& project, const QString& name);
void remember_view(const Path& project, const QString& name, const QVariant& value);

}  // namespace isogloss::ui
