#pragma once

#include "core/jobs/feature_loader.h"
#include "core/jobs/training_plan.h"
#include "core/ml/engine.h"
#include "core/project/project.h"
#include "core/project/run.h"

namespace isogloss {

/// A run in the making. With no weights folder, its models are tested and then dropped.
struct RunDraft {
  Run run;
  /// One for each of the cohort's members that has this run's label.
  std::map<std::size_t, RunRecording> recordings;
  std::vector<CurvePoint> curves;
};

struct CohortFeatures {
  std::vector<StoredFeatures> clean;
  /// Empty unless the request adds noisy copies.
  std::vector<StoredFeatures> noisy;
};

CohortFeatures load_features(FeatureLoader& loader, const Cohort& cohort, std::optional<double> noise_db,
                             const Monitor& monitor);

/// Fits, tests and saves the models of one fold after another, into one draft for each of the plan's targets.
class FoldTrainer {
 public:
  /// `on_progress` throws to stop the work.
  FoldTrainer(const Project& project, const TrainingPlan& plan, const CohortFeatures& features,
              std::span<RunDraft> drafts, std::function<void(double)> on_progress,
              std::function<void(const CurvePoint&)> on_epoch);

  void train_fold(std::size_t fold);

 private:
  /// The targets that one model learns: all for a network, and otherwise one.
  struct Group {
    std::size_t first = 0;
    std::size_t count = 0;
  };

  void train_group(std::size_t fold, Group group);
  std::vector<Example> examples(const CaseIndices& members, Group group,
                                const std::vector<StoredFeatures>& features) const;
  /// For each of the group's targets, the scores of the validation speakers.
  std::vector<std::vector<ScoredCase>> validate(Model& model, const CaseIndices& members, Group group) const;
  void test(Model& model, std::size_t fold, Group group);
  void report_progress(std::size_t fold, Group group, double fraction);

  const Project* project_;
  const TrainingPlan* plan_;
  const CohortFeatures* features_;
  std::span<RunDraft> drafts_;
  std::function<void(double)> on_progress_;
  std::function<void(const CurvePoint&)> on_epoch_;
  double progress_ = 0;
};

}  // namespace isogloss
