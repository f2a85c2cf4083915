#pragma once

#include "core/project/corpus.h"
#include "core/project/project.h"

namespace isogloss {

/// A labelled stretch of a recording.
struct Region {
  RegionId id{};
  RecordingId recording{};
  /// Regions of one kind, such as words, share a tier.
  std::string tier = "regions";
  TimeSpan span;
  std::string text;
  Signature signature;
};

/// Of one recording or of all, in order of recording and time.
std::vector<Region> load_regions(const Project& project, std::optional<RecordingId> recording = {});

/// Adds the region if its id is zero, and otherwise puts it in place of the one with that id.
RegionId save_region(Project& project, const Region& region);
void delete_region(Project& project, RegionId region);

}  // namespace isogloss
