#include "core/jobs/talkers.h"

#include <set>

#include "core/base/phrase.h"
#include "core/base/spans.h"
#include "core/base/text.h"
#include "core/jobs/classes.h"

namespace isogloss {
namespace {

std::vector<Annotation> audible_intervals(const Recording& recording, std::span<const Tier> tiers,
                                          const std::string& name) {
  const auto passage = passage_of(recording, tiers, {});
  std::vector<Annotation> intervals;
  if (!passage || recording.audio.silent) return intervals;
  for (const Tier& tier : tiers_of(tiers, recording.id)) {
    if (tier.name != name) continue;
    std::ranges::copy_if(tier.annotations, std::back_inserter(intervals), [&](const Annotation& item) {
      const Ticks middle = item.span.middle();
      return !item.text.empty() && !item.span.empty() &&
             (passage->spans.empty() ? middle < recording.audio.duration : covers(passage->spans, middle));
    });
  }
  return intervals;
}

/// `known` has the speakers of each class.
std::vector<std::string> classes_to_compare(const std::map<std::string, std::set<std::string>>& known,
                                            const TalkerChoice& choice) {
  std::vector<std::string> all;
  all.reserve(known.size());
  for (const auto& [name, speakers] : known) all.push_back(name);
  std::ranges::stable_sort(all, std::greater(), [&](const std::string& name) { return known.at(name).size(); });
  if (choice.classes.empty()) return all;
  std::vector<std::string> chosen;
  for (const std::string& name : choice.classes) {
    const auto found =
        known.contains(name) ? std::ranges::find(all, name) : std::ranges::find(all, fold_case(name), fold_case);
    if (found == all.end()) {
      throw Error(phrase("No recording of a class “{}” has the tier “{}”. Those of “{}” that do are {}.", name,
                         choice.tier, choice.label, list_in_words(all, 20)));
    }
    if (std::ranges::count(chosen, *found) == 0) chosen.push_back(*found);
  }
  return chosen;
}

}  // namespace

std::map<RecordingId, std::string> true_classes(const Corpus& corpus, FieldId field) {
  TrainRequest request;
  request.suggestions = SuggestionUse::Ignore;
  if (field != corpus.speaker_field) request.bands = natural_bands(corpus, field);
  std::map<RecordingId, std::string> classes;
  for (LabelledPassage& item : label_passages(corpus, {}, field, request))
    classes.emplace(item.passage.recording->id, std::move(item.name));
  return classes;
}

Talkers find_talkers(const Corpus& corpus, std::span<const Tier> tiers, const TalkerChoice& choice) {
  const auto class_of = true_classes(corpus, corpus.field(choice.label).id);
  std::vector<Take> takes;
  std::map<std::string, std::set<std::string>> known;
  std::set<Digest> sounds;
  for (const auto& [id, name] : class_of) {
    Take take{.recording = corpus.find(id)};
    take.intervals = audible_intervals(*take.recording, tiers, tidy_text(choice.tier));
    const Digest& sound = take.recording->sound_id;
    if (take.intervals.empty() || (!sound.empty() && !sounds.insert(sound).second)) continue;
    known[name].insert(corpus.speaker_of(*take.recording));
    takes.push_back(std::move(take));
  }
  if (takes.empty()) {
    throw Error(phrase("No recording with a value of “{}” has intervals in a tier “{}”. Align the passage first.",
                       choice.label, choice.tier));
  }

  Talkers talkers{.classes = classes_to_compare(known, choice)};
  std::map<std::string_view, std::size_t> places;
  for (Take& take : takes) {
    const auto group = std::ranges::find(talkers.classes, class_of.at(take.recording->id));
    if (group == talkers.classes.end()) continue;
    take.group = static_cast<std::size_t>(group - talkers.classes.begin());
    const auto [place, is_new] = places.try_emplace(corpus.speaker_of(*take.recording), places.size());
    if (is_new) talkers.speakers.emplace_back();
    talkers.speakers[place->second].push_back(std::move(take));
  }
  return talkers;
}

}  // namespace isogloss
