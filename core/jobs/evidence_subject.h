#pragma once

#include "core/jobs/feature_loader.h"
#include "core/project/run.h"

namespace isogloss {

/// A sound to be explained, and those of a run's folds that can judge it fairly.
struct Subject {
  Excerpt excerpt;
  /// The file's.
  AudioInfo audio;
  /// The one fold that never heard a speaker of the run. None for other sounds, which all folds judge.
  std::optional<std::size_t> fold;
};

/// A recording of the project, heard as the run would hear it, or only its `spans`. Throws if no fold's model can be
/// shown never to have heard its speaker and its sound.
Subject recording_subject(const Project& project, const Run& run, RecordingId id, std::vector<TimeSpan> spans = {});

/// A file with the bytes of one of the project's recordings is taken as that recording.
Subject file_subject(const Project& project, const Run& run, const Path& file, const Monitor& monitor);

}  // namespace isogloss
