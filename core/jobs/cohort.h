#pragma once

#include <span>

#include "core/eval/splits.h"
#include "core/models/train_request.h"
#include "core/project/region_store.h"

namespace isogloss {

constexpr std::size_t kFewestSpeakersPerClass = 3;

struct CohortMember {
  /// In the corpus that the cohort was selected from.
  const Recording* recording = nullptr;
  /// The stretches to use, or none for all of it.
  std::vector<TimeSpan> spans;

  Ticks duration() const;
};

/// The recordings that a run learns from and is tested on.
struct Cohort {
  FieldId field{};
  /// In alphabetical order.
  std::vector<std::string> classes;
  std::vector<CohortMember> members;
  /// One for each member. Speakers who share a file's content count as one.
  std::vector<Case> cases;
  std::vector<std::string> notes;
};

/// Throws advice if the labels cannot give a sound result.
Cohort select_cohort(const Corpus& corpus, std::span<const Region> regions, const TrainRequest& request);

/// The stretches of a recording that a request listens to, in order and apart; none for all of it. No value if it
/// wants regions and the recording has none. `regions` are in order of recording and time.
std::optional<std::vector<TimeSpan>> spans_to_use(const Recording& recording, std::span<const Region> regions,
                                                  const TrainRequest& request);

struct ClassSize {
  std::string name;
  std::size_t recordings = 0;
  std::size_t speakers = 0;
};

/// The values of a field among recordings that are not silent, largest first.
std::vector<ClassSize> class_sizes(const Corpus& corpus, FieldId field);

}  // namespace isogloss
