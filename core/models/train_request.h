#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/dsp/noise_tracker.h"

namespace isogloss {

/// What becomes of labels that a model suggested and a person accepted.
enum class SuggestionUse : std::uint8_t { Train, Ignore, Trust };

enum class StoppingRule : std::uint8_t {
  /// At the lowest loss on held-out training speakers.
  ValidationLoss,
  /// The DARE paper's: when training accuracy stops rising. No speakers are held out for validation.
  TrainingAccuracy
};

/// All that decides a run, given the project. What is left unset takes the model's own default.
struct TrainRequest {
  std::string label;
  std::string model = "tdnn";

  // What the classes are.
  /// `label` names a tier, whose intervals' texts are the classes.
  bool label_is_tier = false;
  /// A field whose values are children of the label's.
  std::string sub_label;
  /// Takes "South > Inland" as "South".
  bool parents_only = false;
  /// The parents that keep their children, while all others lose theirs.
  std::vector<std::string> split;
  /// Each list of classes becomes one.
  std::vector<std::vector<std::string>> merge;
  /// For a numeric label: where each band after the first begins.
  std::vector<double> bands;
  /// Other fields to learn at the same time. Each gets a run of its own.
  std::vector<std::string> also;

  // Which recordings take part.
  std::vector<std::string> classes;
  std::optional<std::size_t> top;
  std::optional<std::size_t> per_class;
  SuggestionUse suggestions = SuggestionUse::Train;
  bool background_filter = false;

  // What is heard of them.
  /// Only the intervals of this tier.
  std::string tier;
  /// Only the intervals with these texts.
  std::vector<std::string> texts;
  bool remove_silence = false;
  NoiseSearch noise_search = NoiseSearch::Long;
  /// Adds a copy of each training recording with Gaussian noise this many decibels below it.
  std::optional<double> noise_db;

  // How they are split.
  std::size_t folds = 5;
  std::string fold_field;
  /// Whether training makes up for unequal classes, each model in its own way.
  bool balance = true;
  std::optional<std::size_t> train_per_class;

  // How the model learns.
  std::optional<std::size_t> segment_frames;
  std::optional<std::size_t> epochs;
  bool thorough = false;
  StoppingRule stopping = StoppingRule::ValidationLoss;
  std::optional<std::size_t> patience;
  std::optional<std::size_t> batch_size;
  std::optional<double> learning_rate;
  std::uint32_t seed = 1;

  // Where. Neither changes what the run means.
  /// "cpu", "cuda", or "auto" for a GPU where there is one.
  std::string device = "auto";
  /// Holds a pretrained model's files, in place of the hub cache.
  std::string encoder_folder;

  bool hears_regions_only() const { return label_is_tier || !tier.empty() || !texts.empty(); }
  bool operator==(const TrainRequest&) const = default;
};

/// Whether two requests ask for the same, wherever they are run.
inline bool is_same_request(TrainRequest one, const TrainRequest& other) {
  one.device = other.device;
  one.encoder_folder = other.encoder_folder;
  return one == other;
}

}  // namespace isogloss
