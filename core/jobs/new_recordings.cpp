#include "core/jobs/new_recordings.h"

#include <algorithm>
#include <unordered_map>

#include "core/audio/sound_sketch.h"
#include "core/base/parallel.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/jobs/recording_index.h"
#include "core/project/corpus_store.h"

namespace isogloss {
namespace {

std::unordered_map<std::string, const Recording*> by_path(const Corpus& corpus) {
  std::unordered_map<std::string, const Recording*> known;
  for (const Recording& recording : corpus.recordings) known[recording.path.native()] = &recording;
  return known;
}

/// Finds the recording that a file was, at the same path or at one that it has left.
class EarlierSelves {
 public:
  explicit EarlierSelves(const Corpus& corpus) : known_(by_path(corpus)) {
    for (const Recording& recording : corpus.recordings) by_content_.emplace(recording.content_hash, &recording);
  }

  const Recording* of(const Recording& recording) {
    if (const auto same = known_.find(recording.path.native()); same != known_.end()) return same->second;
    for (auto [twin, end] = by_content_.equal_range(recording.content_hash); twin != end;) {
      const Recording* old = by_content_.extract(twin++).mapped();
      std::error_code unreadable;
      if (!std::filesystem::exists(old->path, unreadable)) return old;
    }
    return nullptr;
  }

 private:
  std::unordered_map<std::string, const Recording*> known_;
  std::multimap<Digest, const Recording*> by_content_;
};

/// For each of the fresh recordings, the row that was waiting for it, or null.
Recordings find_waiting_rows(const Corpus& corpus, const Corpus& fresh, const Monitor& monitor) {
  Recordings rows(fresh.recordings.size());
  std::array<Recordings, 2> waiting;  // For a file, and for a speaker's files.
  for (const Recording& row : corpus.recordings) {
    if (!row.has_audio())
      waiting.at(corpus.knows_speaker(row) && corpus.speaker_of(row) == row.awaited_file ? 1 : 0).push_back(&row);
  }
  if (waiting[0].empty() && waiting[1].empty()) return rows;
  const RecordingIndex index(fresh);
  std::vector<std::string> unclear;
  for (const Recordings& group : waiting) {
    std::vector<std::string_view> references(group.size());
    std::ranges::transform(group, references.begin(), &Recording::awaited_file);
    const auto matches = index.match(references, &group == &waiting[1]);
    std::unordered_map<const Recording*, Recordings> claims;
    for (std::size_t row = 0; row < group.size(); ++row) {
      if (!matches[row].rivals.empty()) unclear.push_back(group[row]->name);
      for (const Recording* recording : matches[row].recordings) claims[recording].push_back(group[row]);
    }
    for (const auto& [recording, claimants] : claims) {
      const Recording*& row = rows[static_cast<std::size_t>(recording - fresh.recordings.data())];
      if (claimants.size() > 1) {
        unclear.push_back(claimants.front()->name);
      } else if (row == nullptr) {
        row = claimants.front();
      }
    }
  }
  if (!unclear.empty())
    monitor.warn(phrase("These rows go on waiting, since it is not clear which audio is theirs: {}.",
                        list_in_words(unclear, 5)));
  return rows;
}

/// The first recording of a waiting row takes its place. The others, of the same speaker, get copies of its labels.
void name_and_place(const Corpus& corpus, const Recordings& rows, std::vector<Recording>& fresh) {
  NameGiver names;
  for (const Recording& recording : corpus.recordings) names.reserve(recording.name);
  std::set<const Recording*> taken;
  for (std::size_t index = 0; index < fresh.size(); ++index) {
    Recording& recording = fresh[index];
    const Recording* row = rows[index];
    if (row != nullptr && taken.insert(row).second) {
      recording.id = row->id;
      names.release(row->name);
    } else if (row != nullptr) {
      recording.labels = row->labels;
    }
  }
  for (Recording& recording : fresh) recording.name = names.name(recording.path);
}

void find_copies(const Corpus& corpus, std::vector<Recording>& saved, AudioReport& report) {
  std::set<RecordingId> replaced;
  for (const Recording& recording : saved) replaced.insert(recording.id);
  SoundRegister sounds;
  std::unordered_map<Digest, Digest> sound_of_content;
  std::unordered_map<Digest, const Recording*> first_of_sound;
  for (const Recording& recording : corpus.recordings) {
    if (!recording.has_audio() || replaced.contains(recording.id)) continue;
    sounds.identify(recording.audio, recording.sound_id);
    sound_of_content.emplace(recording.content_hash, recording.sound_id);
    if (!recording.removed) first_of_sound.emplace(recording.sound_id, &recording);
  }
  for (Recording& recording : saved) {
    const Digest sound = sounds.identify(recording.audio, recording.content_hash);
    recording.sound_id = sound_of_content.emplace(recording.content_hash, sound).first->second;
    const Recording* first = first_of_sound.emplace(recording.sound_id, &recording).first->second;
    if (first != &recording && !recording.audio.silent) report.copies.emplace_back(recording.name, first->name);
  }
}

}  // namespace

std::vector<InspectedFile> inspect_files(const std::vector<Path>& files, const Corpus& corpus, const Monitor& monitor) {
  const auto known = by_path(corpus);
  std::vector<InspectedFile> inspected(files.size());
  parallel_for(files.size(), monitor, phrase("Reading recordings"), [&](std::size_t index) {
    auto& [recording, is_unchanged, failure] = inspected[index];
    const Path& file = files[index];
    const std::string stamp = file_stamp(file);
    const auto old = known.find(file.native());
    is_unchanged = old != known.end() && old->second->file_stamp == stamp && !old->second->audio.sketch.empty();
    if (is_unchanged) {
      recording = *old->second;
      recording.labels.clear();
      return;
    }
    try {
      recording.path = file;
      recording.file_stamp = stamp;
      recording.audio = inspect_audio(file, monitor.stop);
      recording.content_hash = hash_file(file);
    } catch (const Error& error) {
      failure = error.what();
    }
  });
  return inspected;
}

std::vector<RecordingId> add_recordings(Project& project, std::vector<InspectedFile> files, bool synthetic,
                                        AudioReport& report, const Monitor& monitor) {
  if (files.empty()) return {};
  const Corpus corpus = load_corpus(project, WithRemoved::Yes);
  EarlierSelves earlier(corpus);
  std::vector<Recording> saved;
  Corpus fresh;
  for (auto& [recording, is_unchanged, failure] : files) {
    if (!failure.empty()) {
      report.skipped.push_back({recording.path, failure});
      continue;
    }
    const Recording* old = earlier.of(recording);
    const bool is_new = old == nullptr || old->removed;
    ++(is_new ? report.added : report.already_there);
    if (is_unchanged && !is_new) continue;
    recording.id = old != nullptr ? old->id : RecordingId{};
    recording.name = old != nullptr ? old->name : "";
    recording.synthetic = synthetic;
    recording.removed = false;
    (old != nullptr ? saved : fresh.recordings).push_back(std::move(recording));
  }
  const Recordings rows = find_waiting_rows(corpus, fresh, monitor);
  report.awaited = rows.size() - static_cast<std::size_t>(std::ranges::count(rows, nullptr));
  name_and_place(corpus, rows, fresh.recordings);
  const std::size_t first_fresh = saved.size();
  std::ranges::move(fresh.recordings, std::back_inserter(saved));
  find_copies(corpus, saved, report);
  monitor.report(phrase("Saving recordings"), 0);
  // Names are unique, and a waiting row's may now be another recording's.
  std::vector<Recording> vacated;
  for (const Recording* row : rows) {
    if (row != nullptr) vacated.push_back({.id = row->id, .name = "/" + std::to_string(number(row->id))});
  }
  save_recordings(project, vacated);
  save_recordings(project, saved);

  std::vector<LabelEdit> shared;
  for (const Recording& recording : saved) {
    if (recording.audio.silent) report.silent.push_back(recording.name);
    if (recording.audio.truncated) report.truncated.push_back(recording.name);
    for (const auto& [field, label] : recording.labels) shared.push_back({recording.id, field, label});
  }
  save_labels(project, shared);
  std::vector<RecordingId> ids(saved.size() - first_fresh);
  std::ranges::transform(std::span(saved).subspan(first_fresh), ids.begin(), &Recording::id);
  std::ranges::sort(ids);
  return ids;
}

}  // namespace isogloss
