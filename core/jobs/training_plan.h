#pragma once

#include "core/features/speech_detection.h"
#include "core/jobs/cohort.h"
#include "core/models/catalogue.h"

namespace isogloss {

struct PlannedFold {
  std::string name;
  Fold parts;
  Schedule schedule;
};

/// All that is decided before any audio is read. It points into the corpus that it was made from.
struct TrainingPlan {
  ModelSpec model;
  Cohort cohort;
  std::vector<Target> targets;
  std::vector<PlannedFold> folds;
  /// Without its encoder's digest, which needs the weights.
  FrontEnd front_end;
  std::vector<std::string> notes;

  double seconds_of(const CaseIndices& members) const;
  /// Holds out its validation speakers and undersamples the rest, as the model and the request want.
  void add_fold(std::string name, Fold parts, const TrainRequest& request);
};

/// Throws advice if the request cannot give a sound result.
TrainingPlan plan_training(const Corpus& corpus, std::span<const Tier> tiers, const TrainRequest& request,
                           float speech_threshold = kDefaultSpeechThreshold);

}  // namespace isogloss
