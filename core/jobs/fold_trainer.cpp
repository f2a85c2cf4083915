#include "core/jobs/fold_trainer.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/base/random.h"
#include "core/project/run_store.h"

namespace isogloss {
namespace {

std::optional<double> macro_f1_of(std::span<const ScoredCase> cases, std::size_t classes) {
  if (cases.empty()) return std::nullopt;
  Confusion confusion = empty_confusion(classes);
  for (const ScoredCase& item : cases) ++confusion[item.truth][best_class(item.scores)];
  return score_confusion(confusion).macro_f1;
}

}  // namespace

CohortFeatures load_features(FeatureLoader& loader, const Cohort& cohort, std::optional<double> noise_db,
                             const Monitor& monitor) {
  std::vector<Excerpt> excerpts(cohort.members.size());
  std::ranges::transform(cohort.members, excerpts.begin(), excerpt_of);
  CohortFeatures features{.clean = loader.load(excerpts, monitor)};
  for (Excerpt& excerpt : excerpts) excerpt.noise_db = noise_db;
  if (noise_db) features.noisy = loader.load(excerpts, monitor);
  return features;
}

FoldTrainer::FoldTrainer(const Project& project, const TrainingPlan& plan, const CohortFeatures& features,
                         std::span<RunDraft> drafts, std::function<void(double)> on_progress,
                         std::function<void(const CurvePoint&)> on_epoch)
    : project_(&project),
      plan_(&plan),
      features_(&features),
      drafts_(drafts),
      on_progress_(std::move(on_progress)),
      on_epoch_(std::move(on_epoch)) {}

void FoldTrainer::train_fold(std::size_t fold) {
  const std::size_t count = plan_->model.is_network() ? drafts_.size() : 1;
  for (std::size_t first = 0; first < drafts_.size(); first += count) train_group(fold, {first, count});
}

void FoldTrainer::train_group(std::size_t fold, Group group) {
  const auto& [name, parts, schedule] = plan_->folds[fold];
  const auto drafts = drafts_.subspan(group.first, group.count);
  const Run& lead = drafts.front().run;
  FitTask task{.training = examples(parts.training, group, features_->clean),
               .validation = examples(parts.validation, group, features_->clean),
               .schedule = schedule,
               .seed = static_cast<std::uint32_t>(make_random(lead.request.seed, Stream::Fit, fold)()),
               .on_progress = [&](double fraction) { report_progress(fold, group, fraction); },
               .on_epoch =
                   [&](CurvePoint point) {
                     point.fold = fold;
                     if (on_epoch_ && group.first == 0) on_epoch_(point);
                     drafts.front().curves.push_back(std::move(point));
                   }};
  if (!features_->noisy.empty()) {
    for (Example& copy : examples(parts.training, group, features_->noisy)) {
      copy.is_truth = false;
      task.training.push_back(std::move(copy));
    }
  }
  if (task.training.empty())
    throw Error(phrase("Fold {} leaves nobody with a label for “{}” to learn from.", name, lead.request.label));

  std::vector<std::size_t> outputs(drafts.size());
  std::ranges::transform(drafts, outputs.begin(), [](const RunDraft& draft) { return draft.run.classes.size(); });
  const ModelShape shape{outputs.front(), lead.front_end, {outputs.begin() + 1, outputs.end()}};
  const auto model = engine().make_model(plan_->model, shape, task.seed, {.device = lead.request.device});
  const FitReport report = model->fit(task);
  const auto held_out =
      report.held_out.empty() ? validate(*model, parts.validation, group) : std::vector(1, report.held_out);

  for (std::size_t output = 0; output < drafts.size(); ++output) {
    Run& run = drafts[output].run;
    run.outputs = outputs;
    run.output = output;
    run.folds.push_back(
        {name, fit_temperature(held_out[output]), macro_f1_of(held_out[output], outputs[output]), report.choices});
    run.parameters = model->parameter_count();
    run.chunks_trained += report.chunks_trained;
    run.training_seconds += report.training_seconds;
    if (!run.weights_folder.empty()) model->write(weights_file(*project_, run, fold));
  }
  test(*model, fold, group);
}

std::vector<Example> FoldTrainer::examples(const CaseIndices& members, Group group,
                                           const std::vector<StoredFeatures>& features) const {
  std::vector<Example> result;
  for (const std::size_t member : members) {
    const auto& item = plan_->targets[group.first].cases[member];
    if (!item) continue;
    Example& example = result.emplace_back(Example{&features[member], item->label, item->speaker, item->is_truth});
    for (const Target& side : std::span(plan_->targets).subspan(group.first + 1, group.count - 1)) {
      example.side_labels.push_back(side.cases[member] ? std::optional(side.cases[member]->label) : std::nullopt);
    }
  }
  return result;
}

std::vector<std::vector<ScoredCase>> FoldTrainer::validate(Model& model, const CaseIndices& members,
                                                           Group group) const {
  std::vector<std::vector<ScoredCase>> scored(group.count);
  for (const std::size_t member : members) {
    on_progress_(progress_);
    const std::vector<Verdict> verdicts = model.judge(features_->clean[member].whole());
    for (std::size_t output = 0; output < group.count; ++output) {
      const auto& item = plan_->targets[group.first + output].cases[member];
      if (item && item->is_truth) scored[output].push_back({verdicts[output].scores, item->label});
    }
  }
  return scored;
}

void FoldTrainer::test(Model& model, std::size_t fold, Group group) {
  for (const std::size_t member : plan_->folds[fold].parts.test) {
    on_progress_(progress_);
    const std::vector<Verdict> verdicts = model.judge(features_->clean[member].whole());
    for (std::size_t output = 0; output < group.count; ++output) {
      const auto& item = plan_->targets[group.first + output].cases[member];
      if (!item || !item->is_truth) continue;
      RunDraft& draft = drafts_[group.first + output];
      const Verdict& verdict = verdicts[output];
      draft.recordings.at(member).held_out =
          HeldOut{fold, best_class(verdict.scores), softmax(verdict.scores, draft.run.folds[fold].temperature),
                  verdict.chunk_votes};
    }
  }
}

void FoldTrainer::report_progress(std::size_t fold, Group group, double fraction) {
  const double targets_done =
      static_cast<double>(fold * drafts_.size() + group.first) + fraction * static_cast<double>(group.count);
  // Early stopping keeps moving a fold's end, but the bar should not go back.
  progress_ = std::max(progress_, targets_done / static_cast<double>(plan_->folds.size() * drafts_.size()));
  on_progress_(progress_);
}

}  // namespace isogloss
