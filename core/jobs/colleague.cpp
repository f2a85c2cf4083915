#include "core/jobs/colleague.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/jobs/label_files.h"
#include "core/project/tier_store.h"

namespace isogloss {
namespace {

/// Opening a project may upgrade it and make backups beside it, so another's is opened as a copy.
class PassingCopy {
 public:
  explicit PassingCopy(Path original) : original_(std::move(original)) {}
  PassingCopy(const PassingCopy&) = delete;
  PassingCopy& operator=(const PassingCopy&) = delete;
  ~PassingCopy() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  std::pair<Corpus, std::vector<Tier>> load() const {
    std::filesystem::create_directory(folder_);
    std::filesystem::permissions(folder_, std::filesystem::perms::owner_all);
    const Path copy = std::filesystem::canonical(folder_) / "colleague.isogloss";
    write_file(copy, read_file(original_), Keeping::Disposable);
    // A journal holds what is needed to undo a change that was cut short.
    if (const Path journal = original_.string() + "-journal"; std::filesystem::exists(journal))
      write_file(copy.string() + "-journal", read_file(journal), Keeping::Disposable);
    try {
      const Project project = Project::open(copy);
      return {load_corpus(project), load_tiers(project)};
    } catch (const Error& failure) {
      std::string message = failure.what();
      if (const std::size_t at = message.find(copy.string()); at != std::string::npos)
        message.replace(at, copy.string().size(), original_.string());
      throw Error(message);
    }
  }

 private:
  Path original_;
  Path folder_ = scratch_name(std::filesystem::temp_directory_path() / "isogloss");
};

/// From their recordings to ours, one to one. Copies of one sound are told apart by name.
std::map<RecordingId, const Recording*> match_recordings(const Corpus& ours, const Corpus& theirs) {
  using Key = std::string (*)(const Recording&);
  const std::array<Key, 4> keys{[](const Recording& item) { return item.content_hash + "/" + item.name; },
                                [](const Recording& item) { return item.content_hash; },
                                [](const Recording& item) { return item.sound_id; },
                                [](const Recording& item) { return item.name; }};
  std::map<RecordingId, const Recording*> matches;
  std::set<RecordingId> taken;
  for (const Key key : keys) {
    std::multimap<std::string, const Recording*> free;
    for (const Recording& recording : ours.recordings) {
      if (!taken.contains(recording.id) && !key(recording).empty()) free.emplace(key(recording), &recording);
    }
    for (const Recording& recording : theirs.recordings) {
      const auto found = free.lower_bound(key(recording));
      if (matches.contains(recording.id) || found == free.end() || found->first != key(recording)) continue;
      // A name alone serves only where one of us has no audio for it yet.
      if (key == keys.back() && recording.has_audio() && found->second->has_audio()) continue;
      matches[recording.id] = found->second;
      taken.insert(found->second->id);
      free.erase(found);
    }
  }
  return matches;
}

bool have_one_source(const Label& first, const Label& second) {
  if (first == second) return true;
  return first.source == second.source && first.source != LabelSource::Person &&
         first.signature.author == second.signature.author;
}

void compare_field(const Field& their_field, const Corpus& ours, const Corpus& theirs,
                   const std::map<RecordingId, const Recording*>& matches, ColleagueComparison& result) {
  const Field* field = ours.find_field(their_field.name);
  FieldAgreement counts{.field = field != nullptr ? field->name : their_field.name};
  for (const auto& [their_id, recording] : matches) {
    const auto their_label = theirs.find(their_id)->label(their_field.id);
    if (!their_label) continue;
    const auto label = field != nullptr ? recording->label(field->id) : std::nullopt;
    if (!label) {
      if (!their_label->value.empty()) result.new_labels.push_back({recording->id, counts.field, *their_label});
      continue;
    }
    if (label->value != their_label->value)
      result.disagreements.push_back({recording->id, *field, *label, *their_label});
    if (label->value.empty() || their_label->value.empty()) continue;
    if (have_one_source(*label, *their_label)) {
      ++counts.shared;
    } else {
      counts.agreement.add(label->value, their_label->value);
    }
  }
  if (counts.shared + counts.agreement.compared() > 0) result.fields.push_back(std::move(counts));
}

/// The first of `theirs` that `ours` lacks, or null.
const Annotation* first_missing(const Tier& ours, const Tier& theirs) {
  for (const Annotation& item : theirs.annotations) {
    const auto coinciding = std::ranges::equal_range(ours.annotations, item, starts_before);
    if (std::ranges::count(coinciding, item.text, &Annotation::text) == 0) return &item;
  }
  return nullptr;
}

/// None if we have all that it says, in the tier of its name or in one taken from a colleague before.
std::optional<Tier> as_new_tier(Tier tier, std::span<const Tier> ours) {
  std::string name = tier.name;
  for (const Tier& our_tier : ours) {
    if (our_tier.name != tier.name && !our_tier.name.starts_with(tier.name + " (")) continue;
    const Annotation* missing = first_missing(our_tier, tier);
    if (missing == nullptr) return std::nullopt;
    if (our_tier.name == tier.name) name = fmt::format("{} ({})", tier.name, missing->signature.author);
  }
  tier.name = name;
  tier.id = {};
  for (Annotation& item : tier.annotations) item.id = {};
  return tier;
}

}  // namespace

ColleagueComparison compare_with_colleague(const Project& ours, const Path& theirs, const Monitor& monitor) {
  std::error_code missing;
  if (std::filesystem::equivalent(ours.path(), theirs, missing))
    throw Error(phrase("That is this project itself. Choose your colleague's copy of it."));
  monitor.report(phrase("Reading the colleague's project"), 0);
  auto [their_corpus, their_tiers] = PassingCopy(theirs).load();
  monitor.report(phrase("Comparing labels"), 0.5);
  const Corpus corpus = load_corpus(ours);
  const auto matches = match_recordings(corpus, their_corpus);
  if (matches.empty()) throw Error(phrase("None of the recordings in {} is in this project.", theirs.string()));

  ColleagueComparison result{.matched = matches.size()};
  for (const Recording& recording : their_corpus.recordings) {
    if (!matches.contains(recording.id)) result.unmatched.push_back(recording.name);
  }
  for (const Field& field : their_corpus.fields) compare_field(field, corpus, their_corpus, matches, result);
  monitor.report(phrase("Comparing tiers"), 0.75);
  const std::vector<Tier> tiers = load_tiers(ours);
  for (Tier& tier : their_tiers) {
    const auto match = matches.find(tier.recording);
    if (match == matches.end()) continue;
    tier.recording = match->second->id;
    if (auto added = as_new_tier(std::move(tier), tiers_of(tiers, match->second->id)))
      result.new_tiers.push_back(std::move(*added));
  }
  return result;
}

std::vector<LabelEdit> prepare_labels(Project& project, std::span<const ColleagueLabel> labels) {
  const Corpus corpus = load_corpus(project);
  std::map<std::string, FieldId> fields;
  std::vector<LabelEdit> edits;
  for (const auto& [id, name, label] : labels) {
    if (!fields.contains(name)) {
      const Field* known = corpus.find_field(name);
      fields[name] = known != nullptr ? known->id : add_field(project, name);
    }
    const Recording* recording = corpus.find(id);
    if (recording != nullptr && !recording->label(fields[name])) edits.push_back({id, fields[name], label});
  }
  return edits;
}

void take_from_colleague(Project& project, ColleagueComparison& comparison) {
  project.write([&](SQLite::Database&) {
    save_labels(project, prepare_labels(project, comparison.new_labels));
    add_tiers(project, comparison.new_tiers);
  });
}

std::string describe_new_work(const ColleagueComparison& comparison) {
  std::vector<std::string> parts;
  if (!comparison.new_labels.empty()) parts.push_back(count_of(comparison.new_labels.size(), "label"));
  if (!comparison.new_tiers.empty()) parts.push_back(count_of(comparison.new_tiers.size(), "tier"));
  return parts.empty() ? "nothing" : list_in_words(parts);
}

std::string describe_match(const ColleagueComparison& comparison) {
  const std::string shared = phrase("The projects have {} in common.", count_of(comparison.matched, "recording"));
  return comparison.unmatched.empty()
             ? shared
             : phrase("{} Only theirs has {}.", shared, list_in_words(comparison.unmatched, 4));
}

}  // namespace isogloss
