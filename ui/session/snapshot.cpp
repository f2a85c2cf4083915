#include "ui/session/snapshot.h"

#include "core/project/corpus_store.h"
#include "core/project/run_store.h"
#include "core/project/tier_store.h"

namespace isogloss::ui {

Snapshot Snapshot::read(const Project& project, std::optional<Revision> revision) {
  Snapshot snapshot;
  project.read(
      [&](SQLite::Database&) { snapshot = {revision, load_corpus(project), load_tiers(project), load_runs(project)}; });
  return snapshot;
}

}  // namespace isogloss::ui
