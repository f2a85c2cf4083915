#pragma once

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

}  // namespace isogloss::ui
