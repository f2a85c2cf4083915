#include "core/jobs/annotation_owners.h"

#include <algorithm>
#include <array>
#include <set>

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/formats/annotations/annotation_format.h"

namespace isogloss {
namespace {

/// What the file may call its recording: all of its name, or what stands before a tier's name.
std::vector<std::string> names_in(const Path& file) {
  std::vector names{fold_case(file.stem().string())};
  const AnnotationFormat* format = annotation_format_of(file);
  if (format != nullptr && !format->holds_tiers) names.push_back(fold_case(file.stem().stem().string()));
  return names;
}

}  // namespace

bool may_be_annotations(const Path& file) {
  return annotation_format_of(file) != nullptr && !file.filename().string().starts_with('.');
}

void Neighbours::add(const Recording& recording) {
  for (const std::string& name :
       std::set{fold_case(recording.path.stem().string()), fold_case(recording.path.filename().string())})
    by_folder_[recording.path.parent_path()][name].push_back(&recording);
}

std::vector<Path> Neighbours::annotation_files() const {
  std::vector<Path> files;
  for (const auto& folder : by_folder_) {
    std::error_code unreadable;
    std::ranges::copy_if(std::filesystem::directory_iterator(folder.first, unreadable), std::back_inserter(files),
                         may_be_annotations);
  }
  std::ranges::sort(files);
  return files;
}

Owners Neighbours::of(const Path& file) const {
  const auto folder = by_folder_.find(file.parent_path());
  if (folder == by_folder_.end()) return {};
  for (const std::string& name : names_in(file)) {
    if (const auto found = folder->second.find(name); found != folder->second.end()) return found->second;
  }
  return {};
}

const Recording* only_match(const RecordingIndex& index, const std::string& name) {
  const auto matches = index.find(name);
  if (matches.size() == 1) return matches[0];
  const auto own =
      std::ranges::find(matches, fold_case(name), [](const Recording* item) { return fold_case(item->name); });
  return own == matches.end() ? nullptr : *own;
}

const Recording& recording_named(const Corpus& corpus, const std::string& name) {
  const auto exact = std::ranges::find(corpus.recordings, name, &Recording::name);
  if (exact != corpus.recordings.end()) return *exact;
  if (const Recording* match = only_match(RecordingIndex(corpus), name)) return *match;
  throw Error(phrase("No one recording in the project is named “{}”. The command “list” gives their names.", name));
}

Owners owners_of(const Path& file, const Neighbours& neighbours, const RecordingIndex& index) {
  if (Owners beside = neighbours.of(file); !beside.empty()) return beside;
  for (const std::string& name : names_in(file)) {
    if (const Recording* match = only_match(index, (file.parent_path() / name).string())) return {match};
    if (const Recording* match = only_match(index, name)) return {match};
  }
  return {};
}

std::string tier_named_by(const Path& file, const Recording& recording) {
  const Path name = file.stem();
  const auto is_recording = [&](const Path& part) {
    const std::array names{recording.name, recording.path.stem().string(), recording.path.filename().string()};
    return std::ranges::count(names, fold_case(part.string()), fold_case) > 0;
  };
  const bool names_tier = !is_recording(name) && is_recording(name.stem());
  return names_tier ? tidy_text(name.extension().string().substr(1)) : std::string(kDefaultTier);
}

}  // namespace isogloss
