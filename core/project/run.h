#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/hash.h"
#include "core/base/ids.h"
#include "core/eval/evaluation.h"
#include "core/features/front_end.h"
#include "core/models/train_request.h"

namespace isogloss {

/// What a model that had never heard the speaker made of a recording.
struct HeldOut {
  /// From 0.
  std::size_t fold = 0;
  std::size_t predicted = 0;
  std::vector<float> probabilities;
};

/// A recording as a run saw it.
struct RunRecording {
  RecordingId id{};
  std::string name;
  std::string speaker;
  std::size_t truth = 0;
  /// None if it was only trained on.
  std::optional<HeldOut> held_out;
};

struct FoldSummary {
  /// The value in the fold field, or a number from 1.
  std::string name;
  double temperature = 1;
  /// What the model chose for itself, in words.
  std::string choices;
};

struct Run {
  RunId id{};
  FieldId field{};
  std::int64_t unix_time = 0;
  std::string program_version;
  TrainRequest request;
  FrontEnd front_end;
  std::vector<std::string> classes;
  std::vector<FoldSummary> folds;
  /// Of everything in the corpus that the run depends on. The run is stale once that differs.
  Digest labels_digest;
  /// Relative to the project file's folder.
  std::string weights_folder;
  bool synthetic = false;
  /// What a reader of the scores should know.
  std::vector<std::string> notes;

  Evaluation evaluation;
  double calibration_error = 0;
  std::int64_t parameters = 0;
  std::int64_t chunks_trained = 0;
  /// In training steps, batch preparation included.
  double training_seconds = 0;
  /// From request to result.
  double total_seconds = 0;
};

}  // namespace isogloss
