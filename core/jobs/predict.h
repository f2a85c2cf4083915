#pragma once

#include <memory>
#include <span>

#include "core/audio/audio_info.h"
#include "core/base/monitor.h"
#include "core/project/project.h"
#include "core/project/run.h"

namespace isogloss {

class Model;

struct Prediction {
  std::string name;
  Path path;
  AudioInfo audio;
  /// For the run's classes: the mean over its folds' models.
  std::vector<float> probabilities;
  std::size_t predicted = 0;
};

/// The run's request, less a device or model folder that belongs to the computer it was trained on.
TrainRequest request_on_this_computer(const Run& run);

/// The fold's weights file. Throws advice if it is missing.
Path require_weights(const Project& project, const Run& run, std::size_t fold);
std::unique_ptr<Model> load_fold_model(const Project& project, const Run& run, std::size_t fold);

/// Applies a run to files and folders. Silent and unreadable files are passed over with a warning.
std::vector<Prediction> predict_files(const Project& project, const Run& run, std::span<const Path> paths,
                                      const Monitor& monitor);

/// Applies a run to the project's recordings that lack its label, and stores the results as suggestions.
std::vector<Prediction> suggest_labels(Project& project, const Run& run, const Monitor& monitor);

}  // namespace isogloss
