#pragma once

#include "core/base/monitor.h"
#include "core/project/project.h"

namespace isogloss {

/// Adds the runs of another copy of the project that this one lacks, with their weights, and returns how many.
/// Recordings are matched by name and content. Labels are left as they are.
std::size_t merge_runs(Project& project, const Path& other_copy, const Monitor& monitor);

}  // namespace isogloss
