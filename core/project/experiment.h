#pragma once

#include <string>
#include <vector>

#include "core/base/ids.h"
#include "core/models/train_request.h"
#include "core/project/project.h"

namespace isogloss {

struct Level {
  std::string name;
  /// A JSON object of the settings that it changes.
  std::string settings;

  bool operator==(const Level&) const = default;
};

struct Axis {
  std::string name;
  std::vector<Level> levels;

  bool operator==(const Axis&) const = default;
};

/// A request, run once for every combination of its axes' levels. With no axes it is a single run.
struct Experiment {
  ExperimentId id{};
  TrainRequest request;
  std::vector<Axis> axes;
};

/// Throws if `settings` names a setting that there is not, or gives one a value that it cannot take.
TrainRequest with_settings(const TrainRequest& request, const std::string& settings);

/// The settings in which `request` differs from the defaults, each with its value as text.
std::vector<std::pair<std::string, std::string>> changed_settings(const TrainRequest& request);

/// As a request file, in JSON.
void write_experiment(const Path& file, const Experiment& experiment);
Experiment read_experiment(const Path& file);

/// Returns the stored one's id if the project has it already.
ExperimentId save_experiment(Project& project, const Experiment& experiment);
/// Oldest first.
std::vector<Experiment> load_experiments(const Project& project);
/// Its runs stay.
void delete_experiment(Project& project, ExperimentId id);

}  // namespace isogloss
