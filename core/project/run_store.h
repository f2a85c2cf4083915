#pragma once

#include <span>

#include "core/eval/curve.h"
#include "core/project/project.h"
#include "core/project/run.h"

namespace isogloss {

RunId save_run(Project& project, const Run& run, std::span<const RunRecording> recordings,
               std::span<const CurvePoint> curves);

/// Replaces the findings of a stored run, and leaves the rest of it as it is.
void save_findings(Project& project, const Run& run);

/// Oldest first.
std::vector<Run> load_runs(const Project& project);
Run load_run(const Project& project, RunId id);
std::vector<RunRecording> load_run_recordings(const Project& project, RunId id);
std::vector<CurvePoint> load_curves(const Project& project, RunId id);

/// Deletes its weights and open suggestions too. Accepted suggestions stay.
void delete_run(Project& project, RunId id);

Path weights_file(const Project& project, const Run& run, std::size_t fold);

}  // namespace isogloss
