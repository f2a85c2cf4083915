#include "core/jobs/merge_runs.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/phrase.h"
#include "core/project/corpus_store.h"
#include "core/project/experiment.h"
#include "core/project/run_store.h"

namespace isogloss {
namespace {

/// The name of its weights folder is unique, and stays the same in every copy.
Path identity_of(const Run& run) { return Path(run.weights_folder).filename(); }

std::map<RecordingId, RecordingId> match_recordings(const Corpus& theirs, const Corpus& ours) {
  std::map<std::pair<Digest, std::string>, RecordingId> by_content_and_name;
  for (const Recording& recording : ours.recordings)
    by_content_and_name[{recording.content_hash, recording.name}] = recording.id;
  std::map<RecordingId, RecordingId> matches;
  for (const Recording& recording : theirs.recordings) {
    const auto found = by_content_and_name.find({recording.content_hash, recording.name});
    if (found != by_content_and_name.end()) matches[recording.id] = found->second;
  }
  return matches;
}

void copy_weights(const Project& from, const Run& original, const Project& to, const Run& copy,
                  const Monitor& monitor) {
  for (std::size_t fold = 0; fold < original.folds.size(); ++fold) {
    const Path file = weights_file(from, original, fold);
    if (!std::filesystem::exists(file)) {
      return monitor.warn(phrase("{} is missing, so that run can be looked at but cannot predict.", file.string()));
    }
    write_file(weights_file(to, copy, fold), read_file(file));
  }
}

}  // namespace

std::size_t merge_runs(Project& project, const Path& other_copy, const Monitor& monitor) {
  const Project other = Project::open(other_copy);
  const Corpus ours = load_corpus(project, WithRemoved::Yes);
  const auto matches = match_recordings(load_corpus(other, WithRemoved::Yes), ours);
  std::set<Path> known;
  for (const Run& run : load_runs(project)) known.insert(identity_of(run));

  const std::vector<Run> runs = load_runs(other);
  std::size_t added = 0;
  for (const Run& original : runs) {
    monitor.report(phrase("Merging runs"),
                   static_cast<double>(&original - runs.data()) / static_cast<double>(runs.size()));
    if (known.contains(identity_of(original))) continue;
    std::vector<RunRecording> recordings = load_run_recordings(other, original.id);
    const auto stranger =
        std::ranges::find_if(recordings, [&](const RunRecording& item) { return !matches.contains(item.id); });
    const Field* field = ours.find_field(original.request.label);
    if (stranger != recordings.end() || (field == nullptr && !original.request.label_is_tier)) {
      monitor.warn(phrase(
          "Run {} of {} was left out, because this project lacks {}.", number(original.id), other_copy.string(),
          stranger != recordings.end() ? "its recording " + stranger->name : "the field " + original.request.label));
      continue;
    }
    for (RunRecording& item : recordings) item.id = matches.at(item.id);
    Run copy = original;
    copy.field = original.request.label_is_tier ? FieldId{} : field->id;
    copy.weights_folder = project.side_folder().filename() / identity_of(original);
    copy_weights(other, original, project, copy, monitor);
    save_run(project, copy, recordings, load_curves(other, original.id));
    ++added;
  }
  for (const Experiment& experiment : load_experiments(other)) save_experiment(project, experiment);
  return added;
}

}  // namespace isogloss
