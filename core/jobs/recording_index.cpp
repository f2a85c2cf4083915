#include "core/jobs/recording_index.h"

#include <algorithm>

#include "core/audio/decoder.h"
#include "core/base/text.h"

namespace isogloss {
namespace {

/// The path with one, two, … leading folders cut off, longest first.
std::vector<std::string> path_endings(const std::string& path) {
  std::vector<std::string> endings{path};
  for (std::size_t slash = path.find('/'); slash != std::string::npos; slash = path.find('/', slash + 1)) {
    endings.push_back(path.substr(slash + 1));
  }
  return endings;
}

std::string without_extension(const std::string& path) { return Path(path).replace_extension().generic_string(); }

}  // namespace

RecordingIndex::RecordingIndex(const Corpus& corpus) {
  constexpr std::size_t kMostFolders = 4;
  for (const Recording& recording : corpus.recordings) {
    const auto add = [&](const std::string& key) {
      auto& matches = by_path_ending_[key];
      if (matches.empty() || matches.back() != &recording) matches.push_back(&recording);
    };
    add(fold_case(recording.name));
    const auto endings = path_endings(fold_case(recording.path.generic_string()));
    for (const std::string& ending : std::span(endings).last(std::min(endings.size(), kMostFolders + 1))) {
      add(ending);
      add(without_extension(ending));
    }
  }
}

std::span<const Recording* const> RecordingIndex::find(std::string_view reference) const {
  std::string path = fold_case(reference);
  std::ranges::replace(path, '\\', '/');
  // A table may name the MP3 of which the project has a WAV, but "3.5" does not name "3".
  const bool may_be_converted = has_audio_extension(path);
  for (const std::string& ending : path_endings(path)) {
    auto found = by_path_ending_.find(ending);
    if (found == by_path_ending_.end() && may_be_converted) found = by_path_ending_.find(without_extension(ending));
    if (found != by_path_ending_.end()) return found->second;
  }
  return {};
}

}  // namespace isogloss
