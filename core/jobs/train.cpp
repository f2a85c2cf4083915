#include "core/jobs/train.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <random>

#include "core/base/installation.h"
#include "core/base/phrase.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/jobs/audit.h"
#include "core/jobs/background.h"
#include "core/jobs/feature_loader.h"
#include "core/jobs/fold_trainer.h"
#include "core/jobs/relink.h"
#include "core/jobs/scoring.h"
#include "core/jobs/staleness.h"
#include "core/project/corpus_store.h"
#include "core/project/run_store.h"
#include "core/project/run_weights.h"
#include "core/project/setting_store.h"
#include "core/project/voice_ranges.h"

namespace isogloss {
namespace {

/// Marks the labelled recordings whose background is too loud as removed.
std::vector<SetAside> filter_backgrounds(Corpus& corpus, std::span<const Tier> tiers, const TrainRequest& request,
                                         const Monitor& monitor) {
  std::vector<const Recording*> labelled;
  for (const auto& item : label_passages(corpus, tiers, label_field(corpus, request), request)) {
    if (labelled.empty() || labelled.back() != item.passage.recording) labelled.push_back(item.passage.recording);
  }
  std::vector<SetAside> set_aside;
  for (const Background& background : measure_backgrounds(labelled, tiers, monitor)) {
    if (!background.is_too_loud()) continue;
    set_aside.push_back({background.recording->name, background.explanation()});
    corpus.find(background.recording->id)->removed = true;
  }
  if (!set_aside.empty())
    monitor.warn(phrase("The background filter set aside {}.", count_of(set_aside.size(), "recording")));
  return set_aside;
}

RunDraft start_draft(const Project& project, const Corpus& corpus, const TrainingPlan& plan, const Target& target) {
  const auto now = Signature::now().time.time_since_epoch().count();
  RunDraft draft{
      .run = {.field = target.field,
              .unix_time = now,
              .program_version = program_version(),
              .engine = engine().describe({.device = target.request.device}),
              .request = target.request,
              .classes = target.classes,
              .weights_folder = fmt::format("{}/weights-{}-{:08x}", project.side_folder().filename().string(), now,
                                            std::random_device()()),
              .notes = plan.notes}};
  if (load_setting(project, fmt::format("explored field {}", number(target.field)))) {
    draft.run.exploratory = true;
    draft.run.notes.emplace_back(
        phrase("Exploratory: the regions were redrawn after scores had been seen, so these scores are no test of them. "
               "Confirm them on new speakers."));
  }
  std::string& encoder_folder = draft.run.request.encoder_folder;
  if (!encoder_folder.empty()) encoder_folder = std::filesystem::absolute(encoder_folder);
  for (std::size_t member = 0; member < target.cases.size(); ++member) {
    const auto& [recording, spans, speech] = plan.cohort.members[member];
    const auto& item = target.cases[member];
    if (!item) continue;
    draft.recordings[member] = {recording->id, recording->name, corpus.speaker_of(*recording),
                                item->speaker, item->label,     spans};
    draft.run.synthetic = draft.run.synthetic || recording->synthetic;
  }
  return draft;
}

void evaluate_and_save(Project& project, const Corpus& corpus, std::span<RunDraft> drafts, const Stopwatch& stopwatch,
                       const Monitor& monitor) {
  std::vector<std::vector<RunRecording>> all_recordings;
  for (auto& [run, by_member, curves] : drafts) {
    auto& recordings = all_recordings.emplace_back();
    std::vector<ScoredCase> probabilities;
    for (const auto& [member, item] : by_member) {
      recordings.push_back(item);
      if (item.held_out) probabilities.push_back({item.held_out->probabilities, item.truth});
    }
    if (probabilities.empty())
      throw Error(phrase("No test speaker has a label for “{}”. Use more folds.", run.request.label));
    run.evaluation = evaluate(outcomes_of(recordings, Unit::Recording), run.classes.size(), run.request.seed);
    run.calibration_error = calibration_error(probabilities);
    run.findings = quick_findings(corpus, run, recordings, monitor);
    run.total_seconds = stopwatch.seconds();
  }
  project.write([&](SQLite::Database&) {
    for (std::size_t index = 0; index < drafts.size(); ++index) {
      drafts[index].run.id = save_run(project, drafts[index].run, all_recordings[index], drafts[index].curves);
    }
  });
}

}  // namespace

Run train(Project& project, const TrainRequest& request, const Monitor& monitor,
          const std::function<void(const CurvePoint&)>& on_epoch, const std::function<void(double)>& on_learning) {
  const Stopwatch stopwatch;
  warn_of_changed_audio(project, monitor);
  Corpus corpus = load_corpus(project);
  const std::vector<Tier> tiers = load_tiers(project);
  const auto set_aside =
      request.background_filter ? filter_backgrounds(corpus, tiers, request, monitor) : std::vector<SetAside>{};
  const auto make_plan = [&] { return plan_training(corpus, tiers, request, load_speech_threshold(project)); };
  const TrainingPlan plan =
      set_aside.empty()
          ? make_plan()
          : with_context(phrase("The background filter set aside {}", count_of(set_aside.size(), "recording")),
                         make_plan);
  for (const std::string& note : plan.notes) monitor.warn(note);

  FeatureLoader loader(plan.model, plan.front_end, request, monitor);
  std::vector<RunDraft> drafts;
  for (const Target& target : plan.targets) {
    Run& run = drafts.emplace_back(start_draft(project, corpus, plan, target)).run;
    run.front_end = loader.front_end();
    run.labels_digest = digest_labels(corpus, tiers, run);
    run.set_aside = set_aside;
  }
  remove_abandoned_weights(project);
  std::deque<UnfinishedWeights> folders;
  for (const RunDraft& draft : drafts) folders.emplace_back(weights_file(project, draft.run, 0).parent_path());

  const CohortFeatures features = load_features(loader, plan.cohort, request.noise_db, monitor);
  const auto report = [&](double fraction) {
    monitor.check();
    on_learning ? on_learning(fraction) : monitor.report(phrase("Training"), fraction);
  };
  FoldTrainer trainer(project, plan, features, drafts, report, on_epoch);
  for (std::size_t fold = 0; fold < plan.folds.size(); ++fold) trainer.train_fold(fold);
  report(1);
  evaluate_and_save(project, corpus, drafts, stopwatch, monitor);
  for (UnfinishedWeights& folder : folders) folder.keep();
  return drafts.front().run;
}

}  // namespace isogloss
