#pragma once

// Other ways to score a stored run.

#include <span>

#include "core/project/corpus.h"
#include "core/project/project.h"
#include "core/project/run.h"

namespace isogloss {

enum class Unit : std::uint8_t { Recording, Chunk, Speaker };

/// "recording", "chunk" or "speaker".
std::string unit_name(Unit unit);

/// A speaker is judged by the mean of their recordings' probabilities. Empty for chunks if the model has none.
std::vector<Outcome> outcomes_of(std::span<const RunRecording> recordings, Unit unit);

struct RunResults {
  std::vector<std::string> classes;
  std::vector<RunRecording> recordings;
};

RunResults load_results(const Project& project, const Run& run);

bool has_parents(std::span<const std::string> classes);
/// Each parent takes the sum of its children's probabilities and votes.
RunResults roll_up(const RunResults& results);

struct GroupScore {
  std::string value;
  std::size_t recordings = 0;
  Evaluation evaluation;
};

/// One for each of the field's commonest values, or each band of a numeric field.
std::vector<GroupScore> score_by_field(const RunResults& results, const Corpus& corpus, FieldId field,
                                       std::uint32_t seed);

struct ScoreDifference {
  std::string key;
  double Scores::* score = nullptr;
  Difference difference;
};

/// Two runs, on the recordings that both tested with the same label.
struct Comparison {
  std::vector<std::string> classes;
  std::size_t recordings = 0;
  Evaluation first;
  Evaluation second;
  /// Macro F1, balanced accuracy and accuracy.
  std::vector<ScoreDifference> differences;

  /// One plain sentence on the difference in macro F1.
  std::string verdict(RunId first_id, RunId second_id) const;
};

/// Throws if they have no such recordings.
Comparison compare_runs(const RunResults& first, const RunResults& second);

}  // namespace isogloss
