#include "core/jobs/audio_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "core/audio/decoder.h"
#include "core/base/phrase.h"
#include "core/base/text.h"

namespace isogloss {
namespace {

bool is_system_name(const std::string& name) {
  static const std::set<std::string> folders{
      "__MACOSX", "$RECYCLE.BIN", "$Recycle.Bin", "RECYCLER", "System Volume Information",
      "@eaDir",   "#recycle",     "lost+found"};
  return name.starts_with('.') || folders.contains(name);
}

/// Of Common Voice, the Speech Accent Archive, TIMIT and VCTK.
bool is_corpus_table(const std::string& name) {
  static const std::set<std::string> names{"validated.tsv",    "invalidated.tsv", "other.tsv",
                                           "speakers_all.csv", "spkrinfo.txt",    "speaker-info.txt"};
  return names.contains(fold_case(name));
}

class AudioFinder {
 public:
  explicit AudioFinder(const Monitor& monitor) : monitor_(&monitor) {}

  void add_named(const Path& path) {
    std::error_code failure;
    const auto status = std::filesystem::status(path, failure);
    if (std::filesystem::is_directory(status)) return add_folder(path);
    if (failure) return found_.skipped.push_back({path, failure.message()});
    if (path.filename().string().starts_with("._")) return;
    // The file keeps its own name even if it is a link, since tables refer to that.
    const Path absolute = std::filesystem::absolute(path);
    add_file(std::filesystem::canonical(absolute.parent_path()) / absolute.filename());
  }

  FoundAudio take() { return std::move(found_); }

 private:
  void add_file(const Path& file) {
    if (seen_.insert(file.native()).second) found_.files.push_back(file);
  }

  void add_folder(const Path& path) {
    const Path folder = std::filesystem::canonical(path);
    if (!seen_.insert(folder.native()).second) return;
    std::error_code failure;
    std::vector<std::filesystem::directory_entry> entries(std::filesystem::directory_iterator(folder, failure), {});
    if (failure) found_.skipped.push_back({folder, failure.message()});
    std::ranges::sort(entries, {}, [](const auto& entry) -> const std::string& { return entry.path().native(); });
    for (const auto& entry : entries) {
      monitor_->report(phrase("Looking for recordings"), 0);
      const std::string name = entry.path().filename().string();
      if (is_system_name(name)) continue;
      if (entry.is_directory(failure)) {
        add_folder(entry.path());
      } else if (is_corpus_table(name)) {
        found_.tables.push_back(entry.path());
      } else if (!entry.is_other(failure) && looks_like_audio(entry.path())) {
        add_file(entry.path());
      }
    }
  }

  const Monitor* monitor_;
  std::unordered_set<std::string> seen_;
  FoundAudio found_;
};

}  // namespace

FoundAudio find_audio(std::span<const Path> paths, const Monitor& monitor) {
  AudioFinder finder(monitor);
  for (const Path& path : paths) finder.add_named(path);
  return finder.take();
}

std::vector<Path> require_audio(std::span<const Path> paths, const Monitor& monitor) {
  FoundAudio found = find_audio(paths, monitor);
  if (!found.skipped.empty()) {
    throw Error(phrase("Cannot read {}: {}.", found.skipped.front().path.string(), found.skipped.front().reason));
  }
  if (found.files.empty()) throw Error(phrase("There is no audio in {}.", paths.empty() ? "" : paths.front().string()));
  return std::move(found.files);
}

void NameGiver::reserve(const std::string& name) { taken_.insert(fold_case(name)); }

void NameGiver::release(const std::string& name) { taken_.erase(fold_case(name)); }

std::string NameGiver::name(const Path& file) {
  // A table's "St. Paul" has no extension.
  std::string stem =
      tidy_text((file.is_absolute() || has_audio_extension(file) ? file.stem() : file.filename()).string());
  if (stem.empty()) stem = "recording";
  if (taken_.insert(fold_case(stem)).second) return stem;
  const std::string folder = tidy_text(file.parent_path().filename().string());
  const std::string with_folder = folder.empty() ? stem : fmt::format("{} ({})", stem, folder);
  std::string name = with_folder;
  for (int& copy = copies_.try_emplace(with_folder, 1).first->second; !taken_.insert(fold_case(name)).second;)
    name = fmt::format("{} {}", with_folder, ++copy);
  return name;
}

}  // namespace isogloss
