#include "core/jobs/train.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "core/base/random.h"
#include "core/base/stopwatch.h"
#include "core/jobs/feature_loader.h"
#include "core/jobs/staleness.h"
#include "core/jobs/training_plan.h"
#include "core/project/corpus_store.h"
#include "core/project/run_store.h"

namespace isogloss {
namespace {

/// Fits and tests one fold after another, and gathers what the run will store.
class FoldTrainer {
 public:
  FoldTrainer(const Corpus& corpus, const TrainingPlan& plan, std::vector<Matrix> features, Run& run,
              const Monitor& monitor)
      : plan_(&plan), features_(std::move(features)), run_(&run), monitor_(&monitor) {
    for (std::size_t index = 0; index < features_.size(); ++index) {
      const Recording& recording = *plan.cohort.members[index].recording;
      recordings_.push_back(
          {.id = recording.id, .speaker = corpus.speaker_of(recording), .truth = plan.cohort.cases[index].label});
    }
  }

  void train_fold(std::size_t number, const Path& weights, const std::function<void(const CurvePoint&)>& on_epoch) {
    const PlannedFold& fold = plan_->folds[number];
    const auto seed = static_cast<std::uint32_t>(make_random(run_->request.seed, Stream::Fit, number)());
    const auto model = engine().make_model(*plan_->model, {run_->classes.size(), run_->front_end}, seed,
                                           {.device = run_->request.device});
    const FitReport report = model->fit({.training = examples(fold.parts.training),
                                         .validation = examples(fold.parts.validation),
                                         .schedule = fold.schedule,
                                         .seed = seed,
                                         .on_progress = [&](double fraction) { report_progress(number, fraction); },
                                         .on_epoch =
                                             [&](CurvePoint point) {
                                               point.fold = number;
                                               curves_.push_back(std::move(point));
                                               if (on_epoch) on_epoch(curves_.back());
                                             }});
    const double temperature = fit_temperature(report.held_out);
    for (const std::size_t index : fold.parts.test) {
      monitor_->check();
      const std::vector<float> scores = model->score(features_[index]);
      recordings_[index].held_out = HeldOut{number, best_class(scores), softmax(scores, temperature)};
    }
    model->save(weights);
    run_->folds.push_back({.name = fold.name, .temperature = temperature, .choices = report.choices});
    run_->parameters = model->parameter_count();
    run_->chunks_trained += report.chunks_trained;
    run_->training_seconds += report.training_seconds;
  }

  void evaluate_run() {
    std::vector<Outcome> outcomes;
    std::vector<ScoredCase> probabilities;
    for (std::size_t index = 0; index < recordings_.size(); ++index) {
      const auto& held_out = recordings_[index].held_out;
      if (!held_out) continue;
      const Case& item = plan_->cohort.cases[index];
      outcomes.push_back({.speaker = item.speaker, .truth = item.label, .predicted = held_out->predicted});
      probabilities.push_back({.scores = held_out->probabilities, .truth = item.label});
    }
    run_->evaluation = evaluate(outcomes, run_->classes.size(), run_->request.seed);
    run_->calibration_error = calibration_error(probabilities);
  }

  RunId save(Project& project) const { return save_run(project, *run_, recordings_, curves_); }

 private:
  std::vector<Example> examples(const CaseIndices& indices) const {
    std::vector<Example> result;
    for (const std::size_t index : indices) {
      const Case& item = plan_->cohort.cases[index];
      result.push_back(
          {.features = &features_[index], .label = item.label, .speaker = item.speaker, .is_truth = item.is_truth});
    }
    return result;
  }

  /// Early stopping keeps moving a fold's end, but the bar should not go back.
  void report_progress(std::size_t fold, double fraction) {
    progress_ = std::max(progress_, (static_cast<double>(fold) + fraction) / static_cast<double>(plan_->folds.size()));
    monitor_->report("Training", progress_);
  }

  const TrainingPlan* plan_;
  std::vector<Matrix> features_;
  Run* run_;
  const Monitor* monitor_;
  std::vector<RunRecording> recordings_;
  std::vector<CurvePoint> curves_;
  double progress_ = 0;
};

Run describe_run(const Project& project, const TrainRequest& request, const TrainingPlan& plan) {
  const auto now = Signature::now().time.time_since_epoch().count();
  Run run{.field = plan.cohort.field,
          .unix_time = now,
          .program_version = ISOGLOSS_VERSION,
          .request = request,
          .classes = plan.cohort.classes,
          .weights_folder = fmt::format("{}/weights-{}-{:08x}", project.side_folder().filename().string(), now,
                                        std::random_device()()),
          .synthetic =
              std::ranges::any_of(plan.cohort.members, [](const auto& member) { return member.recording->synthetic; }),
          .notes = plan.notes};
  if (!request.encoder_folder.empty()) run.request.encoder_folder = std::filesystem::absolute(request.encoder_folder);
  return run;
}

}  // namespace

Run train(Project& project, const TrainRequest& request, const Monitor& monitor,
          const std::function<void(const CurvePoint&)>& on_epoch) {
  const Stopwatch stopwatch;
  const Corpus corpus = load_corpus(project);
  const std::vector<Region> regions = load_regions(project);
  const TrainingPlan plan = plan_training(corpus, regions, request);
  for (const std::string& note : plan.notes) monitor.warn(note);
  Run run = describe_run(project, request, plan);
  run.labels_digest = digest_labels(corpus, regions, run);

  std::vector<Excerpt> excerpts(plan.cohort.members.size());
  std::ranges::transform(plan.cohort.members, excerpts.begin(), excerpt_of);
  try {
    write_file(weights_file(project, run, 0), "");  // A folder that cannot be written should fail now, not in an hour.
    const FeatureLoader loader(*plan.model, plan.front_end, request, monitor);
    run.front_end = loader.front_end();
    FoldTrainer trainer(corpus, plan, loader.load(excerpts, monitor), run, monitor);
    for (std::size_t fold = 0; fold < plan.folds.size(); ++fold) {
      trainer.train_fold(fold, weights_file(project, run, fold), on_epoch);
    }
    trainer.evaluate_run();
    monitor.report("Training", 1);
    run.total_seconds = stopwatch.seconds();
    run.id = trainer.save(project);
  } catch (...) {
    std::error_code already_gone;
    std::filesystem::remove_all(weights_file(project, run, 0).parent_path(), already_gone);
    throw;
  }
  return run;
}

}  // namespace isogloss
