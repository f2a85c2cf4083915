#include "core/jobs/cohort.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "core/base/error.h"
#include "core/base/text.h"

namespace isogloss {
namespace {

constexpr std::size_t kMostClasses = 500;

std::vector<std::string> choose_classes(const Corpus& corpus, const Field& field, const TrainRequest& request) {
  const auto sizes = class_sizes(corpus, field.id);
  std::vector<std::string> classes(sizes.size());
  std::ranges::transform(sizes, classes.begin(), &ClassSize::name);
  std::set<std::string> wanted;
  for (const std::string& name : request.classes) {
    auto found = std::ranges::find(classes, tidy_text(name));
    if (found == classes.end()) found = std::ranges::find(classes, fold_case(name), fold_case);
    if (found == classes.end()) {
      throw Error(
          fmt::format("No recording has “{}” as its {}. There are {}.", name, field.name, list_in_words(classes, 20)));
    }
    wanted.insert(*found);
  }
  if (!wanted.empty()) std::erase_if(classes, [&](const std::string& name) { return !wanted.contains(name); });
  classes.resize(std::min(classes.size(), request.top.value_or(classes.size())));
  if (classes.size() < 2) {
    throw Error(
        fmt::format("A model needs two classes or more to tell apart, and “{}” gives {}. Label more recordings, "
                    "or choose another field or more classes.",
                    field.name, classes.empty() ? "none" : "only “" + classes.front() + "”"));
  }
  if (classes.size() > kMostClasses) {
    throw Error(fmt::format("“{}” has {} classes, and the limit is {}. Choose the largest, or another field.",
                            field.name, classes.size(), kMostClasses));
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
    const std::size_t original = first_of_content.emplace(recording.content_hash, index).first->second;
    if (root(original) == root(index)) continue;
    leader[root(index)] = root(original);
    copies.push_back(recording.name + " = " + cohort.members[original].recording->name);
  }
  for (std::size_t index = 0; index < leader.size(); ++index) cohort.cases[index].speaker = root(index);

  if (unknown > 0) {
    cohort.notes.push_back(
        fmt::format("The speaker of {} is not known, so each counts as a speaker of its own. If anyone "
                    "was recorded twice the scores are too high: set the speaker field.",
                    count_of(unknown, "recording")));
  }
  if (!copies.empty())
    cohort.notes.push_back("Identical files count as one speaker: " + list_in_words(copies, 3) + ".");
}

void cap_cohort(Cohort& cohort, std::size_t most, std::uint32_t seed) {
  CaseIndices all(cohort.cases.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<CohortMember> members;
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
      small.push_back(fmt::format("“{}” has {}", cohort.classes[label], speakers[label].size()));
    }
  }
  if (small.empty()) return;
  throw Error(
      fmt::format("Each class needs at least {} speakers, so that some can be tested, but {}. Label more "
                  "speakers, merge small classes, or leave them out (--classes or --top on the command line).",
                  kFewestSpeakersPerClass, list_in_words(small, 5)));
}

}  // namespace

Ticks CohortMember::duration() const {
  if (spans.empty()) return recording->audio.duration;
  return std::transform_reduce(spans.begin(), spans.end(), Ticks{}, std::plus(), std::mem_fn(&TimeSpan::length));
}

std::optional<std::vector<TimeSpan>> spans_to_use(const Recording& recording, std::span<const Region> regions,
                                                  const TrainRequest& request) {
  std::vector<TimeSpan> spans;
  if (!request.regions_only) return spans;
  const auto& texts = request.region_texts;
  for (const Region& region : std::ranges::equal_range(regions, recording.id, {}, &Region::recording)) {
    if (!texts.empty() && std::ranges::find(texts, region.text, tidy_text) == texts.end()) continue;
    if (spans.empty() || spans.back().end < region.span.start) spans.push_back(region.span);
    spans.back().end = std::max(spans.back().end, region.span.end);
  }
  return spans.empty() ? std::nullopt : std::optional(spans);
}

std::vector<ClassSize> class_sizes(const Corpus& corpus, FieldId field) {
  std::map<std::string_view, std::vector<std::string_view>> speakers_of_class;
  for (const Recording& recording : corpus.recordings) {
    if (recording.value(field).empty() || recording.audio.silent) continue;
    speakers_of_class[recording.value(field)].emplace_back(corpus.speaker_of(recording));
  }
  std::vector<ClassSize> sizes;
  sizes.reserve(speakers_of_class.size());
  for (const auto& [name, speakers] : speakers_of_class) {
    sizes.push_back({std::string(name), speakers.size(), std::set(speakers.begin(), speakers.end()).size()});
  }
  std::ranges::stable_sort(sizes, std::greater(), &ClassSize::recordings);
  return sizes;
}

Cohort select_cohort(const Corpus& corpus, std::span<const Region> regions, const TrainRequest& request) {
  const Field& field = corpus.field(request.label);
  Cohort cohort{.field = field.id, .classes = choose_classes(corpus, field, request)};
  std::size_t silent = 0;
  std::size_t without_regions = 0;
  for (const Recording& recording : corpus.recordings) {
    const auto label = recording.label(field.id);
    if (!label || !std::ranges::binary_search(cohort.classes, label->value)) continue;
    const bool is_suggested = label->source == LabelSource::Model;
    if (is_suggested && request.suggestions == SuggestionUse::Ignore) continue;
    auto spans = spans_to_use(recording, regions, request);
    if (recording.audio.silent || !spans) {
      ++(recording.audio.silent ? silent : without_regions);
      continue;
    }
    cohort.members.push_back({&recording, std::move(*spans)});
    const auto place = std::ranges::lower_bound(cohort.classes, label->value) - cohort.classes.begin();
    cohort.cases.push_back({.label = static_cast<std::size_t>(place),
                            .is_truth = !is_suggested || request.suggestions == SuggestionUse::Trust});
  }
  if (request.regions_only && cohort.members.empty()) {
    throw Error("No labelled recording has such a region. Label regions in Listen, or train on whole recordings.");
  }
  number_speakers(corpus, cohort);
  if (request.per_class) cap_cohort(cohort, *request.per_class, request.seed);
  require_enough_speakers(cohort);

  const auto note = [&](std::size_t count, std::string_view noun, std::string_view before) {
    if (count > 0) cohort.notes.push_back(fmt::format("{}: {}.", before, count_of(count, noun)));
  };
  note(silent, "recording", "Left out as silent");
  note(without_regions, "recording", "Left out for lack of regions");
  note(static_cast<std::size_t>(std::ranges::count(cohort.cases, false, &Case::is_truth)), "accepted suggestion",
       "Trained on but never tested");
  return cohort;
}

}  // namespace isogloss
