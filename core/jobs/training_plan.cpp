#include "core/jobs/training_plan.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/features/extract.h"
#include "core/models/schedule.h"

namespace isogloss {
namespace {

std::vector<Fold> folds_from_field(const Corpus& corpus, const Cohort& cohort, const Field& field) {
  std::map<std::size_t, const Recording*> first_of_speaker;
  std::set<std::pair<std::size_t, std::string>> names;  // By length first, so that 10 follows 9.
  for (std::size_t index = 0; index < cohort.cases.size(); ++index) {
    const Recording& recording = *cohort.members[index].recording;
    const std::string& name = recording.value(field.id);
    if (name.empty()) {
      throw Error(phrase("{} has no value in the fold field “{}”. Give it one, or let Isogloss make the folds.",
                         recording.name, field.name));
    }
    const Recording& first = *first_of_speaker.emplace(cohort.cases[index].speaker, &recording).first->second;
    if (first.value(field.id) != name) {
      throw Error(
          phrase("The field “{}” splits the speaker {}: {} is in fold {} and {} in fold {}. That would "
                 "test on a voice heard in training. Correct the field, or let Isogloss make the folds.",
                 field.name, corpus.speaker_of(recording), first.name, first.value(field.id), recording.name, name));
    }
    names.emplace(name.size(), name);
  }
  if (names.size() < 2) throw Error(phrase("The fold field “{}” needs at least two different values.", field.name));
  std::map<std::string, std::size_t> numbers;
  for (const auto& name : names) numbers.emplace(name.second, numbers.size());
  std::vector<std::size_t> fold_of_speaker(first_of_speaker.rbegin()->first + 1);
  for (const auto& [speaker, recording] : first_of_speaker)
    fold_of_speaker[speaker] = numbers.at(recording->value(field.id));
  return split_as_given(cohort.cases, fold_of_speaker);
}

void require_every_class(const Cohort& cohort, const PlannedFold& fold) {
  std::vector<bool> is_taught(cohort.classes.size());
  for (const std::size_t index : fold.parts.training) is_taught[cohort.cases[index].label] = true;
  const auto missing = std::find(is_taught.begin(), is_taught.end(), false);
  if (missing == is_taught.end()) return;
  throw Error(phrase("Fold {} leaves no speaker of “{}” to learn from. Use other folds, or leave that class out.",
                     fold.name, cohort.classes[static_cast<std::size_t>(missing - is_taught.begin())]));
}

/// The bandwidth that nine recordings in ten have. Hearing more would let a model tell classes by their equipment.
int shared_bandwidth_hz(const Cohort& cohort) {
  std::vector<int> bandwidths(cohort.members.size());
  std::ranges::transform(cohort.members, bandwidths.begin(),
                         [](const auto& member) { return member.recording->audio.bandwidth_hz; });
  return quantile_of(std::move(bandwidths), 0.1);
}

/// A head on an encoder validates itself on inner folds, and so can learn from every training speaker.
bool wants_validation(const ModelSpec& model, const TrainRequest& request) {
  return !model.is_pretrained() && request.stopping == StoppingRule::ValidationLoss;
}

}  // namespace

double TrainingPlan::seconds_of(const CaseIndices& members) const {
  Ticks total{};
  for (const std::size_t index : members) total += cohort.members[index].duration();
  return to_seconds(total);
}

void TrainingPlan::add_fold(std::string name, Fold parts, const TrainRequest& request) {
  if (wants_validation(model, request)) hold_out_validation(cohort.cases, parts, request.seed);
  if (request.train_per_class || (model.undersamples && request.balance)) {
    const std::size_t cap = request.train_per_class.value_or(undersampling_cap(cohort.cases, parts.training));
    parts.training = cap_classes(cohort.cases, parts.training, cap, request.seed);
  }
  const Schedule schedule = choose_schedule(model, request, seconds_of(parts.training), !parts.validation.empty());
  require_every_class(cohort, folds.emplace_back(PlannedFold{std::move(name), std::move(parts), schedule}));
}

TrainingPlan plan_training(const Corpus& corpus, std::span<const Tier> tiers, const TrainRequest& request,
                           float speech_threshold) {
  const ModelSpec model = configure_model(request);
  TrainingPlan plan{.model = model, .cohort = select_cohort(corpus, tiers, request)};
  const Cohort& cohort = plan.cohort;
  plan.front_end = choose_front_end(model.features, shared_bandwidth_hz(cohort));
  plan.front_end.noise_search = request.noise_search;
  plan.front_end.removes_silence = request.remove_silence && model.features != FeatureKind::VoicedLogMel;
  if (plan.front_end.removes_silence && model.group != ModelGroup::Papers)
    plan.front_end.speech_threshold = speech_threshold;
  plan.targets = select_targets(corpus, cohort, request);
  plan.notes = cohort.notes;

  const Field* fold_field = request.fold_field.empty() ? nullptr : &corpus.field(request.fold_field);
  auto folds = fold_field != nullptr ? folds_from_field(corpus, cohort, *fold_field)
                                     : split_by_speaker(cohort.cases, request.folds, request.seed);
  std::optional<std::size_t> fixed_epochs;
  for (Fold& parts : folds) {
    std::string name = fold_field != nullptr ? cohort.members[parts.test.front()].recording->value(fold_field->id)
                                             : std::to_string(plan.folds.size() + 1);
    plan.add_fold(std::move(name), std::move(parts), request);
    const PlannedFold& added = plan.folds.back();
    if (wants_validation(model, request) && added.parts.validation.empty()) fixed_epochs = added.schedule.epochs;
  }
  if (fixed_epochs) {
    plan.notes.push_back(
        phrase("There were too few speakers to spare some for validation, so the model trained "
               "for a fixed number of epochs ({}) and its probabilities are not calibrated.",
               *fixed_epochs));
  }
  if (!wants_validation(model, request) && !model.is_pretrained())
    plan.notes.emplace_back(
        phrase("No speakers were held out for validation, so the probabilities are not calibrated."));
  return plan;
}

}  // namespace isogloss
