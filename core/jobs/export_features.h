#pragma once

#include "core/jobs/audio_files.h"

namespace isogloss {

struct FeatureExport {
  std::vector<Path> written;
  std::vector<SkippedFile> skipped;
};

std::vector<std::string> exportable_feature_kinds();

/// Writes `folder/<name>.<kind>.npy` or `.csv` for each recording in `paths`.
FeatureExport export_features(std::span<const Path> paths, const std::string& kind, const Path& folder,
                              const Monitor& monitor);

}  // namespace isogloss
