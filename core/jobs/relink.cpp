#include "core/jobs/relink.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/parallel.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/jobs/audio_files.h"
#include "core/project/audio_locations.h"
#include "core/project/corpus_store.h"

namespace isogloss {
namespace {

enum class AudioState : std::uint8_t { Sound, Missing, Changed };

std::string size_in_stamp(const std::string& stamp) { return stamp.substr(0, stamp.find(' ')); }

/// Empty if the file cannot be read.
Digest hash_if_readable(const Path& file) {
  try {
    return hash_file(file);
  } catch (const Error&) {
    return {};
  }
}

/// A file that was only copied or touched gets its new stamp.
AudioState examine_audio(Recording& recording) {
  if (!recording.has_audio()) return AudioState::Sound;
  const std::string stamp = file_stamp(recording.path);
  if (stamp == recording.file_stamp) return AudioState::Sound;
  std::error_code unreadable;
  if (!std::filesystem::is_regular_file(recording.path, unreadable)) return AudioState::Missing;
  if (size_in_stamp(stamp) != size_in_stamp(recording.file_stamp)) return AudioState::Changed;
  const Digest hash = hash_if_readable(recording.path);
  if (hash != recording.content_hash) return hash.empty() ? AudioState::Missing : AudioState::Changed;
  recording.file_stamp = stamp;
  return AudioState::Sound;
}

/// By content, the audio below `folder` that has the size of a lost file.
std::map<Digest, std::vector<Path>> find_lookalikes(const AudioCheck& lost, const Path& folder,
                                                    const Monitor& monitor) {
  std::set<std::string> sizes;
  for (const auto* group : {&lost.missing, &lost.changed}) {
    for (const Recording& recording : *group) sizes.insert(size_in_stamp(recording.file_stamp));
  }
  std::vector<Path> files = find_audio(std::array{folder}, monitor).files;
  std::erase_if(files, [&](const Path& file) { return !sizes.contains(size_in_stamp(file_stamp(file))); });
  std::vector<Digest> hashes(files.size());
  parallel_for(files.size(), monitor, phrase("Comparing recordings"),
               [&](std::size_t index) { hashes[index] = hash_if_readable(files[index]); });
  std::map<Digest, std::vector<Path>> by_content;
  for (std::size_t index = 0; index < files.size(); ++index) by_content[hashes[index]].push_back(files[index]);
  return by_content;
}

/// Of several copies, the one whose path ends most like the old. It is taken out, unless it is the last.
Path take_likest(std::vector<Path>& copies, const Path& old) {
  const auto likest = std::ranges::max_element(copies, {}, [&](const Path& copy) {
    const std::string& first = copy.native();
    const std::string& second = old.native();
    return std::mismatch(first.rbegin(), first.rend(), second.rbegin(), second.rend()).first - first.rbegin();
  });
  Path taken = *likest;
  if (copies.size() > 1) copies.erase(likest);
  return taken;
}

std::string describe_audio(const std::vector<Recording>& recordings, std::string_view state) {
  if (recordings.empty()) return {};
  return phrase("The audio of {} {}: {}. ", count_of(recordings.size(), "recording"), state,
                list_in_words(names_of_recordings(recordings), 3));
}

}  // namespace

std::vector<std::string> names_of_recordings(const std::vector<Recording>& recordings) {
  std::vector<std::string> names(recordings.size());
  std::ranges::transform(recordings, names.begin(), &Recording::name);
  return names;
}

std::string summarise(const AudioCheck& check) {
  return tidy_text(describe_audio(check.missing, phrase("is missing")) +
                   describe_audio(check.changed, phrase("has changed since it was imported")));
}

AudioCheck check_audio(Project& project, const Monitor& monitor) {
  std::vector<Recording> recordings = load_corpus(project).recordings;
  std::vector<AudioState> states(recordings.size());
  parallel_for(recordings.size(), monitor, phrase("Checking the audio"),
               [&](std::size_t index) { states[index] = examine_audio(recordings[index]); });
  AudioCheck check;
  std::vector<Recording> sound;
  for (std::size_t index = 0; index < recordings.size(); ++index) {
    auto& faulty = states[index] == AudioState::Missing ? check.missing : check.changed;
    (states[index] == AudioState::Sound ? sound : faulty).push_back(std::move(recordings[index]));
  }
  try {
    save_audio_locations(project, sound);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
    // A read-only project can be checked all the same. It only takes as long again next time.
  }
  return check;
}

void warn_of_changed_audio(Project& project, const Monitor& monitor) {
  const std::vector<Recording> changed = check_audio(project, monitor).changed;
  if (changed.empty()) return;
  monitor.warn(phrase("{} Its labels may no longer fit. Import it again to accept it, or relink the original.",
                      summarise(AudioCheck{.changed = changed})));
}

RelinkReport relink_audio(Project& project, const Path& folder, const Monitor& monitor) {
  if (!std::filesystem::is_directory(folder)) throw Error(phrase("There is no folder {}.", folder.string()));
  AudioCheck lost = check_audio(project, monitor);
  if (lost.is_well()) return {};
  auto lookalikes = find_lookalikes(lost, folder, monitor);
  std::vector<Recording> found;
  for (auto* group : {&lost.missing, &lost.changed}) {
    for (const Recording& recording : *group) {
      const auto copies = lookalikes.find(recording.content_hash);
      if (copies == lookalikes.end()) continue;
      Recording& moved = found.emplace_back(recording);
      moved.path = take_likest(copies->second, recording.path);
      moved.file_stamp = file_stamp(moved.path);
    }
    std::erase_if(*group, [&](const Recording& recording) { return lookalikes.contains(recording.content_hash); });
  }
  save_audio_locations(project, found);
  return {.relinked = found.size(), .left = std::move(lost)};
}

}  // namespace isogloss
