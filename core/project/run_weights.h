#pragma once

#include <cstdio>
#include <memory>

#include "core/project/project.h"

namespace isogloss {

/// The folder of a run that is being trained. It holds a locked mark, by which a folder whose training was killed can
/// be told from one that is in use, and from one whose run is only in a backup.
class UnfinishedWeights {
 public:
  /// Makes the folder, so that one that cannot be written fails now and not in an hour.
  explicit UnfinishedWeights(Path folder);
  /// Deletes the folder unless it has been kept.
  ~UnfinishedWeights();

  /// For once its run is stored.
  void keep();

 private:
  Path folder_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> mark_;
};

/// Deletes what killed trainings have left in the project's side folder.
void remove_abandoned_weights(const Project& project);

}  // namespace isogloss
