#include "core/jobs/audio_files.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/audio/decoder.h"
#include "core/base/text.h"

namespace isogloss {
namespace {

class AudioFinder {
 public:
  explicit AudioFinder(const Monitor& monitor) : monitor_(&monitor) {}

  void add_named(const Path& path) {
    std::error_code failure;
    const auto status = std::filesystem::status(path, failure);
    if (std::filesystem::is_directory(status)) return add_folder(path);
    if (failure) return found_.skipped.push_back({path, failure.message()});
    // The file keeps its own name even if it is a link, since tables refer to that.
    const Path absolute = std::filesystem::absolute(path);
    add_file(std::filesystem::canonical(absolute.parent_path()) / absolute.filename());
  }

  FoundAudio take() { return std::move(found_); }

 private:
  void add_file(const Path& file) {
    if (seen_.insert(file).second) found_.files.push_back(file);
  }

  void add_folder(const Path& path) {
    const Path folder = std::filesystem::canonical(path);
    if (!seen_.insert(folder).second) return;
    std::error_code failure;
    std::vector<std::filesystem::directory_entry> entries(std::filesystem::directory_iterator(folder, failure), {});
    if (failure) found_.skipped.push_back({folder, failure.message()});
    std::ranges::sort(entries);
    for (const auto& entry : entries) {
      monitor_->report("Looking for recordings", 0);
      if (entry.path().filename().string().starts_with('.')) continue;
      if (entry.is_directory(failure)) {
        add_folder(entry.path());
      } else if (!entry.is_other(failure) && looks_like_audio(entry.path())) {
        add_file(entry.path());
      }
    }
  }

  const Monitor* monitor_;
  std::set<Path> seen_;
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
    throw Error(fmt::format("Cannot read {}: {}.", found.skipped.front().path.string(), found.skipped.front().reason));
  }
  if (found.files.empty())
    throw Error(fmt::format("There is no audio in {}.", paths.empty() ? "" : paths.front().string()));
  return std::move(found.files);
}

void NameGiver::reserve(const std::string& name) { taken_.insert(fold_case(name)); }

std::string NameGiver::name(const Path& file) {
  const std::string stem = tidy_text(file.stem().string());
  const std::string with_folder = fmt::format("{} ({})", stem, tidy_text(file.parent_path().filename().string()));
  std::string name = stem;
  for (int copy = 1; !taken_.insert(fold_case(name)).second; ++copy) {
    name = copy == 1 ? with_folder : fmt::format("{} {}", with_folder, copy);
  }
  return name;
}

}  // namespace isogloss
