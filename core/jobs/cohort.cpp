#include "core/jobs/cohort.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/base/text.h"

namespace isogloss {
namespace {

constexpr std::size_t kMostClasses = 500;

std::vector<std::string> choose_classes(const std::vector<ClassSize>& sizes, const TrainRequest& request) {
  std::vector<std::string> classes(sizes.size());
  std::ranges::transform(sizes, classes.begin(), &ClassSize::name);
  std::set<std::string> wanted;
  for (const std::string& name : request.classes) {
    auto found = std::ranges::find(classes, tidy_text(name));
    if (found == classes.end()) found = std::ranges::find(classes, fold_case(name), fold_case);
    if (found == classes.end()) {
      throw Error(
          phrase("No recording has “{}” as its {}. There are {}.", name, request.label, list_in_words(classes, 20)));
    }
    wanted.insert(*found);
  }
  if (!wanted.empty()) std::erase_if(classes, [&](const std::string& name) { return !wanted.contains(name); });
  classes.resize(std::min(classes.size(), request.top.value_or(classes.size())));
  if (classes.size() < 2) {
    throw Error(
        phrase("A model needs two classes or more to tell apart, and “{}” gives {}. Label more recordings, "
               "or choose another field or more classes.",
               request.label, classes.empty() ? "none" : "only “" + classes.front() + "”"));
  }
  if (classes.size() > kMostClasses) {
    throw Error(phrase("“{}” has {} classes, and the limit is {}. Choose the largest, or another field.", request.label,
                       classes.size(), kMostClasses));
  }
  std::ranges::sort(classes);
  return classes;
}

/// Numbers the speakers, joining those who have the same audio under two names.
void number_speakers(const Corpus& corpus, Cohort& cohort) {
  std::vector<std::size_t> leader(cohort.members.size());
  std::iota(leader.begin(), leader.end(), 0);
  const auto root = [&](std::size_t index) {
    while (leader[index] != index) index = leader[index] = leader[leader[index]];
    return index;
  };
  std::map<std::pair<bool, std::string>, std::size_t> first_of_speaker;
  std::map<Digest, std::size_t> first_of_content;
  std::vector<std::string> copies;
  std::size_t unknown = 0;
  for (std::size_t index = 0; index < leader.size(); ++index) {
    const Recording& recording = *cohort.members[index].recording;
    const bool is_known = corpus.knows_speaker(recording);
    unknown += is_known ? 0 : 1;
    leader[index] =
        first_of_speaker.emplace(std::pair(is_known, fold_case(corpus.speaker_of(recording))), index).first->second;
    for (const Digest& content : {recording.content_hash, recording.sound_id}) {
      const std::size_t original = first_of_content.emplace(content, index).first->second;
      if (content.empty() || root(original) == root(index)) continue;
      leader[root(index)] = root(original);
      copies.push_back(recording.name + " = " + cohort.members[original].recording->name);
    }
  }
  for (std::size_t index = 0; index < leader.size(); ++index) cohort.cases[index].speaker = root(index);

  if (unknown > 0) {
    cohort.notes.push_back(
        phrase("The speaker of {} is not known, so each counts as a speaker of its own. If anyone "
               "was recorded twice the scores are too high: set the speaker field.",
               count_of(unknown, "recording")));
  }
  if (!copies.empty())
    cohort.notes.push_back(phrase("Files with the same sound count as one speaker: {}.", list_in_words(copies, 3)));
}

void cap_cohort(Cohort& cohort, std::size_t most, std::uint32_t seed) {
  CaseIndices all(cohort.cases.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<Passage> members;
  std::vector<Case> cases;
  for (const std::size_t index : cap_classes(cohort.cases, all, most, seed)) {
    members.push_back(cohort.members[index]);
    cases.push_back(cohort.cases[index]);
  }
  cohort.members = std::move(members);
  cohort.cases = std::move(cases);
}

void require_enough_speakers(const Cohort& cohort) {
  std::vector<std::set<std::size_t>> speakers(cohort.classes.size());
  for (const Case& item : cohort.cases) {
    if (item.is_truth) speakers[item.label].insert(item.speaker);
  }
  std::vector<std::string> small;
  for (std::size_t label = 0; label < speakers.size(); ++label) {
    if (speakers[label].size() < kFewestSpeakersPerClass) {
      small.push_back(phrase("“{}” has {}", cohort.classes[label], speakers[label].size()));
    }
  }
  if (small.empty()) return;
  throw Error(
      phrase("Each class needs at least {} speakers, so that some can be tested, but {}. Label more "
             "speakers, merge small classes, or leave them out (--classes or --top on the command line).",
             kFewestSpeakersPerClass, list_in_words(small, 5)));
}

/// A misspelt name would otherwise change nothing, without a word.
void require_known_names(const Corpus& corpus, std::span<const Tier> tiers, FieldId field, TrainRequest request) {
  std::vector<std::string> wanted = std::exchange(request.split, {});
  for (const auto& group : std::exchange(request.merge, {})) wanted.insert(wanted.end(), group.begin(), group.end());
  if (!request.sub_label.empty()) corpus.field(request.sub_label);
  if (std::ranges::any_of(request.bands, [](double band) { return std::isnan(band); }))
    throw Error(phrase("The bands must be numbers, such as 30, 50."));
  if (!std::ranges::is_sorted(request.bands)) throw Error(phrase("The bands must be given in rising order."));
  if (wanted.empty()) return;
  request.parents_only = false;
  std::set<std::string> known;
  for (const auto& item : label_passages(corpus, tiers, field, request))
    known.insert({fold_case(item.name), fold_case(parent_class(item.name))});
  for (const std::string& name : wanted) {
    if (!known.contains(fold_case(name)))
      throw Error(phrase("“{}” has no class “{}” to merge or split.", request.label, name));
  }
}

std::optional<Case> case_in(const std::vector<std::string>& classes, const LabelledPassage& item,
                            const TrainRequest& request) {
  const auto place = std::ranges::lower_bound(classes, item.name);
  if (place == classes.end() || *place != item.name) return std::nullopt;
  return Case{.label = static_cast<std::size_t>(place - classes.begin()),
              .is_truth = !item.is_suggested || request.suggestions == SuggestionUse::Trust};
}

Target select_side_target(const Corpus& corpus, const Cohort& cohort, const TrainRequest& main, const Field& field) {
  const TrainRequest naming{.bands = natural_bands(corpus, field.id), .suggestions = main.suggestions};
  Target target{.field = field.id, .request = main};
  TrainRequest& own = target.request;

  std::erase_if(own.also, [&](const std::string& name) { return corpus.field(name).id == field.id; });
  own.also.insert(own.also.begin(), main.label);
  own.label = field.name;
  own.bands = naming.bands;
  own.parents_only = false;
  own.sub_label.clear();
  own.split = own.classes = {};
  own.merge.clear();

  std::map<const Recording*, LabelledPassage> labels;
  for (const LabelledPassage& item : label_passages(corpus, {}, field.id, naming))
    labels[item.passage.recording] = item;
  std::map<std::string, std::set<std::size_t>> speakers;
  for (std::size_t index = 0; index < cohort.members.size(); ++index) {
    speakers[labels[cohort.members[index].recording].name].insert(cohort.cases[index].speaker);
  }
  for (const auto& [name, members] : speakers) {
    if (!name.empty() && members.size() >= kFewestSpeakersPerClass) target.classes.push_back(name);
  }
  if (target.classes.size() < 2 || target.classes.size() > kMostClasses) {
    throw Error(phrase("“{}” cannot be learnt too: it needs two classes or more with {} speakers each.", field.name,
                       kFewestSpeakersPerClass));
  }
  for (std::size_t index = 0; index < cohort.members.size(); ++index) {
    auto& added = target.cases.emplace_back(case_in(target.classes, labels[cohort.members[index].recording], main));
    if (added) added->speaker = cohort.cases[index].speaker;
  }
  return target;
}

}  // namespace

Cohort select_cohort(const Corpus& corpus, std::span<const Tier> tiers, const TrainRequest& request) {
  const FieldId field = label_field(corpus, request);
  require_known_names(corpus, tiers, field, request);
  std::vector<LabelledPassage> labelled = label_passages(corpus, tiers, field, request);
  std::erase_if(labelled, [](const LabelledPassage& item) { return item.passage.recording->removed; });
  const std::size_t without_audio = drop_those_without_audio(labelled);
  if (without_audio > 0 && labelled.empty())
    throw Error(phrase("None of the labelled recordings has its audio yet. Import it first."));
  if (request.hears_regions_only() && labelled.empty()) {
    throw Error(
        phrase("No labelled recording has an interval in that tier with those texts. Label intervals in Listen, or "
               "train on whole recordings."));
  }
  Cohort cohort{.field = field, .classes = choose_classes(class_sizes(corpus, labelled), request)};
  std::size_t silent = 0;
  for (const LabelledPassage& item : labelled) {
    const auto made = case_in(cohort.classes, item, request);
    silent += made && item.passage.recording->audio.silent ? 1 : 0;
    if (!made || item.passage.recording->audio.silent) continue;
    cohort.members.push_back(item.passage);
    cohort.cases.push_back(*made);
  }
  number_speakers(corpus, cohort);
  if (request.per_class) cap_cohort(cohort, *request.per_class, request.seed);
  require_enough_speakers(cohort);

  const auto suggested = static_cast<std::size_t>(std::ranges::count(cohort.cases, false, &Case::is_truth));
  if (without_audio > 0)
    cohort.notes.push_back(phrase("Left out, with no audio yet: {}.", count_of(without_audio, "recording")));
  if (silent > 0) cohort.notes.push_back(phrase("Left out as silent: {}.", count_of(silent, "recording")));
  if (suggested > 0)
    cohort.notes.push_back(phrase("Trained on but never tested: {}.", count_of(suggested, "accepted suggestion")));
  return cohort;
}

std::vector<Target> select_targets(const Corpus& corpus, const Cohort& cohort, const TrainRequest& request) {
  if (request.label_is_tier && !request.also.empty())
    throw Error(phrase("Other fields can be learnt along with a field, but not with a tier."));
  std::vector<Target> targets{{cohort.field, request, cohort.classes, {cohort.cases.begin(), cohort.cases.end()}}};
  for (const std::string& name : request.also) {
    const Field& field = corpus.field(name);
    if (std::ranges::find(targets, field.id, &Target::field) == targets.end())
      targets.push_back(select_side_target(corpus, cohort, request, field));
  }
  return targets;
}

}  // namespace isogloss
