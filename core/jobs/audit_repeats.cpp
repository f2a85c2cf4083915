#include "core/jobs/audit_repeats.h"

#include <algorithm>
#include <set>

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/features/sound_matching.h"

namespace isogloss {
namespace {

/// A pair can raise the score only if one of it was taught when the other was tested.
bool lie_in_different_folds(const RunRecording& one, const RunRecording& other) {
  const auto fold = [](const RunRecording& item) {
    return item.held_out ? std::optional(item.held_out->fold) : std::nullopt;
  };
  return fold(one) != fold(other);
}

struct RepeatWords {
  std::string name;
  /// Such as "recording".
  std::string noun;
  std::string if_none;
  /// Follows “2 pairs among 933 recordings”.
  std::string if_found;
  std::string advice;
};

Finding describe_repeats(const AuditSample& sample, const RepeatWords& words,
                         std::span<const RunRecording* const> items, std::span<const MatchedPair> pairs) {
  constexpr std::size_t kMostPairsKept = 200;
  const std::string among = count_of(items.size(), words.noun);
  if (items.size() < 2) {
    return {.name = words.name,
            .explanation = phrase("This cannot be checked: fewer than two {}s have enough sound to compare.{}",
                                  words.noun, sample.unread_note())};
  }
  if (pairs.empty()) {
    return {.name = words.name,
            .standing = Standing::Clear,
            .explanation = phrase("Among {}, {}{}", among, words.if_none, sample.unread_note())};
  }
  Finding finding{.name = words.name, .standing = Standing::Suspicious};
  std::set<std::size_t> involved;
  std::vector<std::string> names;
  std::size_t leaking = 0;
  for (const auto& [one, other] : pairs) {
    involved.insert({one, other});
    leaking += lie_in_different_folds(*items[one], *items[other]) ? 1 : 0;
    names.push_back(items[one]->name + " = " + items[other]->name);
    if (finding.pairs.size() < kMostPairsKept) finding.pairs.emplace_back(items[one]->name, items[other]->name);
  }
  finding.score = static_cast<double>(involved.size()) / static_cast<double>(items.size());
  const std::string harm =
      leaking == 0 ? phrase("No pair lay on both sides of a split.")
                   : phrase("{} lay on both sides of a split, which can raise the score.", count_of(leaking, "pair"));
  finding.explanation = phrase("Among {}, {} {}: {}. {} {}{}", among, count_of(pairs.size(), "pair"), words.if_found,
                               list_in_words(names, 3), harm, words.advice, sample.unread_note());
  return finding;
}

}  // namespace

Finding check_duplicates(const AuditSample& sample, const Monitor& monitor) {
  std::vector<const RunRecording*> items;
  std::vector<const Fingerprint*> prints;
  for (const RunRecording& item : sample.items()) {
    const auto found = sample.profiles().find(item.id);
    if (found == sample.profiles().end() || (!items.empty() && items.back()->id == item.id)) continue;
    items.push_back(&item);
    prints.push_back(&found->second.fingerprint);
  }
  return describe_repeats(
      sample,
      {"duplicates", "recording", phrase("none is a copy of another, even at another level or in another format."),
       phrase("shared all or much of their sound"), phrase("Remove one of each pair, and train again.")},
      items, find_copies(prints, monitor));
}

Finding check_same_voices(const AuditSample& sample, const Monitor& monitor) {
  std::map<std::size_t, std::pair<const RunRecording*, VoicePrint>> by_speaker;
  std::set<RecordingId> heard;
  for (const RunRecording& item : sample.items()) {
    const auto found = sample.profiles().find(item.id);
    if (found == sample.profiles().end() || !heard.insert(item.id).second) continue;
    join_voices(by_speaker.try_emplace(item.speaker_number, &item, VoicePrint()).first->second.second,
                found->second.voice);
  }
  std::vector<const RunRecording*> items;
  std::vector<VoicePrint> voices;
  for (auto& [number, speaker] : by_speaker) {
    if (!can_be_matched(speaker.second)) continue;
    items.push_back(speaker.first);
    voices.push_back(std::move(speaker.second));
  }
  Finding finding = describe_repeats(
      sample,
      {"same voice", "speaker",
       phrase("no two sound like one person. Someone recorded again on other equipment can be missed."),
       phrase("sounded like one person"), phrase("Listen to them, and give each person one speaker id.")},
      items, find_same_voices(voices, monitor));
  if (const std::size_t brief = by_speaker.size() - items.size(); brief > 0 && items.size() > 1)
    finding.explanation += phrase(" {} said too little to be compared.", count_of(brief, "more speaker"));
  return finding;
}

}  // namespace isogloss
