#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace isogloss {

/// What becomes of labels that a model suggested and a person accepted.
enum class SuggestionUse : std::uint8_t { Train, Ignore, Trust };

/// All that decides a run, given the project. What is left unset takes the model's own default.
struct TrainRequest {
  std::string label;
  std::string model = "tdnn";

  // Which recordings take part.
  std::vector<std::string> classes;
  std::optional<std::size_t> top;
  std::optional<std::size_t> per_class;
  bool regions_only = false;
  /// With `regions_only`: the texts of the regions to use, or none for all.
  std::vector<std::string> region_texts;
  SuggestionUse suggestions = SuggestionUse::Train;

  // How they are split.
  std::size_t folds = 5;
  std::string fold_field;
  std::optional<std::size_t> train_per_class;

  // How the model learns.
  std::optional<std::size_t> epochs;
  bool thorough = false;
  std::optional<std::size_t> batch_size;
  std::optional<double> learning_rate;
  std::uint32_t seed = 1;
  std::string device = "cpu";
  /// Holds a pretrained model's files, in place of the hub cache.
  std::string encoder_folder;
};

}  // namespace isogloss
