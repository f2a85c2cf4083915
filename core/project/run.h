#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/hash.h"
#include "core/base/ids.h"
#include "core/base/ticks.h"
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
  /// How many of its chunks were taken for each class. Empty if the model judges recordings whole.
  std::vector<std::size_t> chunk_votes;
};

/// A recording as a run saw it.
struct RunRecording {
  RecordingId id{};
  std::string name;
  std::string speaker;
  /// Numbers the speakers as the split did.
  std::size_t speaker_number = 0;
  std::size_t truth = 0;
  /// The stretches that were heard, or none for all of it.
  std::vector<TimeSpan> spans;
  /// None if it was only trained on.
  std::optional<HeldOut> held_out;
};

struct FoldSummary {
  /// The value in the fold field, or a number from 1.
  std::string name;
  double temperature = 1;
  /// On training-side speakers whom the model had not heard, if there were any.
  std::optional<double> validation_macro_f1;
  /// What the model chose for itself, in words.
  std::string choices;
};

struct SetAside {
  std::string name;
  std::string reason;
};

enum class Standing : std::uint8_t {
  Clear,
  Suspicious,
  /// It goes with the label, but only because it says the same thing, as a birthplace does of a region.
  Expected,
  Unchecked
};

/// What one check of the audit found.
struct Finding {
  std::string name;
  Standing standing = Standing::Unchecked;
  /// A balanced accuracy over speakers; or, in a search for pairs, the share of recordings or speakers in one.
  double score = 0;
  /// What the score would be if nothing were amiss.
  double baseline = 0;
  /// Corrected for the number of checks. None if no test was made.
  std::optional<double> p_value;
  std::string explanation;
  /// The names of recordings to listen to side by side.
  std::vector<std::pair<std::string, std::string>> pairs;
};

struct Run {
  RunId id{};
  /// Zero where the classes came from a tier.
  FieldId field{};
  std::int64_t unix_time = 0;
  std::string program_version;
  /// libtorch's version, and the number format that it computed in.
  std::string engine;
  TrainRequest request;
  FrontEnd front_end;
  std::vector<std::string> classes;
  /// The numbers of classes of all the fields that the model learnt, and which of them this run is about.
  std::vector<std::size_t> outputs;
  std::size_t output = 0;
  std::vector<FoldSummary> folds;
  /// Of everything in the corpus that the run depends on. The run is stale once that differs.
  Digest labels_digest;
  /// Relative to the project file's folder.
  std::string weights_folder;
  bool synthetic = false;
  /// Its classes were redrawn after scores had been seen.
  bool exploratory = false;
  /// What a reader of the scores should know.
  std::vector<std::string> notes;
  std::vector<SetAside> set_aside;
  /// Of the quick checks, or of the whole audit once that is done.
  std::vector<Finding> findings;
  bool audited = false;

  Evaluation evaluation;
  double calibration_error = 0;
  std::int64_t parameters = 0;
  std::int64_t chunks_trained = 0;
  /// In training steps, batch preparation included.
  double training_seconds = 0;
  /// From request to result.
  double total_seconds = 0;

  /// Whether its classes are values that its field could take.
  bool gives_labels() const {
    return field != FieldId{} && request.sub_label.empty() && request.merge.empty() && request.bands.empty();
  }
};

}  // namespace isogloss
