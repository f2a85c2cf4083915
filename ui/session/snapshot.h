#pragma once

#include "core/base/tier.h"
#include "core/project/corpus.h"
#include "core/project/project.h"
#include "core/project/run.h"

namespace isogloss::ui {

/// All that the window holds of a project's file.
struct Snapshot {
  /// As the window's own connection saw the file, before the rest was read.
  std::optional<Revision> revision;
  Corpus corpus;
  std::vector<Tier> tiers;
  std::vector<Run> runs;

  /// Slow for a large project, so it belongs in a worker.
  static Snapshot read(const Project& project, std::optional<Revision> revision);
};

struct OpenedProject {
  /// Reads it, so a window does this in a worker.
  OpenedProject(Project opened) : project(std::move(opened)), snapshot(Snapshot::read(project, project.revision())) {}

  Project project;
  Snapshot snapshot;
};

}  // namespace isogloss::ui
