#include "core/jobs/audit_sample.h"

#include <algorithm>
#include <tuple>

#include "core/base/parallel.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/jobs/feature_loader.h"

namespace isogloss {
namespace {

SoundProfile cached_profile(const Cache& cache, const Passage& passage, const std::stop_token& stop) {
  const Recording& recording = *passage.recording;
  std::error_code unreachable;
  // Audio that has gone may still be in the cache.
  const Excerpt excerpt = std::filesystem::exists(recording.path, unreachable)
                              ? excerpt_of(passage)
                              : Excerpt{{.path = recording.path, .spans = passage.spans}, recording.content_hash};
  const std::string key = fmt::format("sound profile 2 {}", excerpt_key(excerpt));
  if (const auto known = cache.find(key)) return profile_from_bytes(*known);
  SoundProfile profile = profile_sound(excerpt.source, stop);
  cache.store(key, profile_to_bytes(profile));
  return profile;
}

}  // namespace

AuditSample::AuditSample(const Corpus& corpus, const Run& run, std::span<const RunRecording> items, Depth depth,
                         const Monitor& monitor)
    : corpus_(&corpus), run_(&run), items_(items) {
  std::map<std::pair<std::size_t, std::size_t>, std::vector<const RunRecording*>> by_speaker;
  for (const RunRecording& item : items) {
    const auto label = recording(item).label(run.field);
    // Only a single split leaves true labels untested.
    const bool is_suggested = label && label->source == LabelSource::Model;
    const bool is_truth = item.held_out || (run.folds.size() == 1 && !is_suggested);
    if (is_truth) by_speaker[{item.speaker_number, item.truth}].push_back(&item);
  }
  speakers_.reserve(by_speaker.size());
  for (auto& [key, own] : by_speaker) speakers_.push_back({{key.first, key.second}, std::move(own)});
  load_profiles(depth, monitor);
}

std::vector<const RunRecording*> AuditSample::few_to_hear() const {
  constexpr std::size_t kInAll = 900;
  constexpr std::size_t kFewestPerClass = 20;
  // Every speaker's first recording comes before anyone's second. Going by content keeps the choice, and so the
  // cache's use, when seeds or labels change.
  std::vector<std::tuple<std::size_t, std::string_view, const RunRecording*>> order;
  for (const AuditedSpeaker& speaker : speakers_) {
    for (std::size_t turn = 0; const RunRecording* item : speaker.items)
      order.emplace_back(turn++, recording(*item).content_hash, item);
  }
  std::ranges::sort(order);
  const std::size_t most = std::max(kFewestPerClass, kInAll / run_->classes.size());
  std::vector<std::size_t> taken(run_->classes.size());
  std::vector<const RunRecording*> chosen;
  for (const auto& [turn, content, item] : order) {
    if (taken[item->truth]++ < most) chosen.push_back(item);
  }
  return chosen;
}

void AuditSample::load_profiles(Depth depth, const Monitor& monitor) {
  std::vector<const RunRecording*> wanted;
  if (depth == Depth::Quick) {
    wanted = few_to_hear();
  } else {
    std::ranges::transform(items_, std::back_inserter(wanted), [](const RunRecording& item) { return &item; });
  }
  std::vector<Passage> passages;
  for (const RunRecording* chosen : wanted) {
    const RunRecording& item = *chosen;
    if (!profiles_.try_emplace(item.id).second) continue;
    // Labelled intervals hold no pauses, but they were spoken in the room that the whole recording shows.
    passages.push_back({&recording(item), run_->request.hears_regions_only() ? std::vector<TimeSpan>() : item.spans});
  }
  const Cache cache;
  std::vector<std::string> failures(passages.size());
  parallel_for(passages.size(), monitor, phrase("Listening to the backgrounds"), [&](std::size_t index) {
    SoundProfile& profile = profiles_.at(passages[index].recording->id);
    try {
      profile = cached_profile(cache, passages[index], monitor.stop);
    } catch (const Error& failure) {
      failures[index] = failure.what();
    }
  });
  for (std::size_t index = 0; index < passages.size(); ++index) {
    if (!failures[index].empty()) profiles_.erase(passages[index].recording->id);
  }
  std::erase(failures, "");
  if (failures.empty()) return;
  unread_note_ = phrase(" The audio of {} could not be read: find moved audio, and audit again.",
                        count_of(failures.size(), "recording"));
  monitor.warn(failures.front());
}

std::string AuditSample::text_of(const AuditedSpeaker& speaker, const RecordingText& text) const {
  std::map<std::string, std::size_t> counts;
  for (const RunRecording* item : speaker.items) ++counts[text(recording(*item))];
  counts[""] = 0;
  return std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })->first;
}

std::vector<float> AuditSample::mean_of(const AuditedSpeaker& speaker, std::vector<float> SoundProfile::* part) const {
  std::vector<float> mean;
  float count = 0;
  for (const RunRecording* item : speaker.items) {
    const auto found = profiles_.find(item->id);
    if (found == profiles_.end() || (found->second.*part).empty()) continue;
    const std::vector<float>& values = found->second.*part;
    mean.resize(values.size());
    ++count;
    for (std::size_t index = 0; index < mean.size(); ++index) mean[index] += (values[index] - mean[index]) / count;
  }
  return mean;
}

bool AuditSample::matters(double amount) const {
  const double lead = run_->evaluation.scores.balanced_accuracy - 1.0 / static_cast<double>(run_->classes.size());
  return amount >= lead / 20;
}

}  // namespace isogloss
