#include "core/jobs/evidence_subject.h"

#include <algorithm>
#include <set>

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/project/corpus_store.h"
#include "core/project/run_store.h"

namespace isogloss {
namespace {

/// A run of a field that was learnt along with another lists only those with its label. The main run lists them all.
std::optional<RunId> run_listing_all(const Project& project, const Run& run) {
  if (run.output == 0) return run.id;
  for (const Run& other : load_runs(project)) {
    const bool is_main = other.output == 0 && other.outputs == run.outputs;
    if (is_main && number(other.id) + static_cast<std::int64_t>(run.output) == number(run.id)) return other.id;
  }
  return std::nullopt;
}

/// The numbers of the run's speakers who are this recording's, by name then or now, or who gave the same sound.
std::set<std::size_t> speakers_behind(const Corpus& corpus, const Recording& recording,
                                      std::span<const RunRecording> heard) {
  const std::string speaker = corpus.knows_speaker(recording) ? fold_case(corpus.speaker_of(recording)) : "";
  const auto is_same = [&](const Recording& other) {
    return other.id == recording.id || other.content_hash == recording.content_hash ||
           (!other.sound_id.empty() && other.sound_id == recording.sound_id) ||
           (corpus.knows_speaker(other) && fold_case(corpus.speaker_of(other)) == speaker);
  };
  std::set<std::size_t> speakers;
  for (const RunRecording& item : heard) {
    const Recording* other = corpus.find(item.id);
    if ((other != nullptr && is_same(*other)) || fold_case(item.speaker) == speaker)
      speakers.insert(item.speaker_number);
  }
  return speakers;
}

std::optional<std::size_t> fair_fold(const Project& project, const Run& run, const Corpus& corpus,
                                     const Recording& recording) {
  const std::optional<RunId> listing = run_listing_all(project, run);
  const std::vector<RunRecording> heard = load_run_recordings(project, listing.value_or(run.id));
  const std::set<std::size_t> speakers = speakers_behind(corpus, recording, heard);
  if (speakers.empty() && listing) return std::nullopt;
  if (speakers.empty()) {
    throw Error(
        phrase("Run {} was trained along with a run that has been deleted, so it is not known whether it has "
               "heard the speaker of {}. Train again.",
               number(run.id), recording.name));
  }
  std::set<std::size_t> tested;
  std::set<std::size_t> folds;
  for (const RunRecording& item : heard) {
    if (!item.held_out || !speakers.contains(item.speaker_number)) continue;
    tested.insert(item.speaker_number);
    folds.insert(item.held_out->fold);
  }
  if (tested == speakers && folds.size() == 1) return *folds.begin();
  throw Error(
      phrase("No model of run {} was kept from the speaker of {}, so it would show its memory and not evidence. {}",
             number(run.id), recording.name,
             run.folds.size() == 1 ? "Choose a recording that it tested, or train with two folds or more."
                                   : "Choose a recording that it tested, or train again."));
}

Subject subject_in(const Project& project, const Run& run, const Corpus& corpus, const Recording& recording,
                   std::vector<TimeSpan> spans) {
  if (!recording.has_audio()) throw Error(phrase("{} has no audio yet. Import its recording first.", recording.name));
  if (recording.audio.silent) throw Error(phrase("{} is silent, so there is nothing to explain.", recording.name));
  std::optional<Passage> passage =
      passage_of(recording, load_tiers(project, recording.id), spans.empty() ? run.request : TrainRequest{});
  if (!passage) {
    throw Error(phrase("{} has nothing that run {} listens to. Label its intervals, or exclude less of it.",
                       recording.name, number(run.id)));
  }
  if (!spans.empty()) passage->spans = std::move(spans);
  return {excerpt_of(*passage), recording.audio, fair_fold(project, run, corpus, recording)};
}

}  // namespace

Subject recording_subject(const Project& project, const Run& run, RecordingId id, std::vector<TimeSpan> spans) {
  const Corpus corpus = load_corpus(project, WithRemoved::Yes);
  const Recording* recording = corpus.find(id);
  if (recording == nullptr) throw Error(phrase("That recording is no longer in the project."));
  return subject_in(project, run, corpus, *recording, std::move(spans));
}

Subject file_subject(const Project& project, const Run& run, const Path& file, const Monitor& monitor) {
  const AudioInfo audio =
      with_context(phrase("Cannot read {}", file.string()), [&] { return inspect_audio(file, monitor.stop); });
  if (audio.silent) throw Error(phrase("{} is silent, so there is nothing to explain.", file.string()));
  const Digest hash = hash_file(file);
  const Corpus corpus = load_corpus(project, WithRemoved::Yes);
  const auto known = std::ranges::find(corpus.recordings, hash, &Recording::content_hash);
  if (known == corpus.recordings.end()) return {.excerpt = {{.path = file}, hash}, .audio = audio};
  Recording copy = *known;
  copy.path = file;
  return subject_in(project, run, corpus, copy, {});
}

}  // namespace isogloss
