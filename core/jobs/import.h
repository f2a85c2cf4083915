#pragma once

#include <optional>

#include "core/jobs/audio_files.h"
#include "core/jobs/table_join.h"
#include "core/project/project.h"

namespace isogloss {

struct ImportRequest {
  /// Files and folders of audio.
  std::vector<Path> paths;
  std::optional<Path> table;
  std::string encoding = "UTF-8";
  JoinColumns columns;
  bool synthetic = false;
};

struct ImportReport {
  std::size_t added = 0;
  std::size_t already_there = 0;
  std::vector<SkippedFile> skipped;
  /// The names of added recordings that hold no sound.
  std::vector<std::string> silent;
  std::size_t regions = 0;
  JoinReport join;
};

/// What was added and joined, in a sentence or two.
std::string summarise(const ImportReport& report);

/// Adds the audio and joins the table to all the project's recordings. A failure or a stop changes nothing.
ImportReport import_into(Project& project, const ImportRequest& request, const Monitor& monitor);

}  // namespace isogloss
