#include "core/jobs/predict.h"

#include <algorithm>
#include <set>

#include "core/base/parallel.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/jobs/audio_files.h"
#include "core/jobs/feature_loader.h"
#include "core/models/schedule.h"
#include "core/project/corpus_store.h"
#include "core/project/run_store.h"
#include "core/project/suggestion_store.h"

namespace isogloss {
namespace {

std::vector<Prediction> apply_run(const Project& project, const Run& run, std::span<const Passage> members,
                                  const Monitor& monitor) {
  for (std::size_t fold = 0; fold < run.folds.size(); ++fold) require_weights(project, run, fold);
  const ModelSpec spec = configure_model(run.request);
  std::vector<Excerpt> excerpts(members.size());
  std::ranges::transform(members, excerpts.begin(), excerpt_of);
  const std::vector<StoredFeatures> features =
      FeatureLoader(spec, run.front_end, request_on_this_computer(run), monitor).load(excerpts, monitor);

  std::vector<Prediction> predictions;
  for (const Passage& member : members) {
    predictions.push_back({member.recording->name, member.recording->path, member.recording->audio,
                           std::vector<float>(run.classes.size())});
  }
  const auto folds = static_cast<float>(run.folds.size());
  for (std::size_t fold = 0; fold < run.folds.size(); ++fold) {
    const auto model = load_fold_model(project, run, fold);
    for (std::size_t index = 0; index < features.size(); ++index) {
      monitor.report(phrase("Predicting"), static_cast<double>(fold * features.size() + index) /
                                               static_cast<double>(run.folds.size() * features.size()));
      auto& mean = predictions[index].probabilities;
      std::ranges::transform(
          softmax(model->judge(features[index].whole())[run.output].scores, run.folds[fold].temperature), mean,
          mean.begin(), [&](float probability, float sum) { return sum + probability / folds; });
    }
  }
  for (Prediction& prediction : predictions) prediction.predicted = best_class(prediction.probabilities);
  return predictions;
}

/// A file that is in the project is heard as it is there, without what is excluded.
std::optional<Passage> passage_of_file(const Project& project, const Corpus& corpus, Recording& file) {
  const auto known = std::ranges::find(corpus.recordings, file.content_hash, &Recording::content_hash);
  if (known == corpus.recordings.end()) return Passage{.recording = &file};
  file.id = known->id;
  return passage_of(file, load_tiers(project, file.id), {});
}

/// Says where a prediction deserves less trust than the run's scores suggest.
void warn_of_unfit(const Project& project, const Corpus& corpus, const Run& run, std::span<const Passage> members,
                   const Monitor& monitor) {
  std::set<Digest> heard;
  for (const RunRecording& seen : load_run_recordings(project, run.id)) {
    const Recording& recording = *corpus.find(seen.id);
    heard.insert({recording.content_hash, recording.sound_id});
  }
  heard.erase("");
  std::vector<std::string> known;
  for (const Passage& member : members) {
    if (heard.contains(member.recording->content_hash) || heard.contains(member.recording->sound_id))
      known.push_back(member.recording->name);
  }
  if (!known.empty())
    monitor.warn(phrase("The run was trained on {}, so this is no test of it.", list_in_words(known, 3)));
  if (run.synthetic &&
      !std::ranges::all_of(members, [](const Passage& member) { return member.recording->synthetic; })) {
    monitor.warn(phrase("This run learnt from synthetic voices, so what it says of real ones means little."));
  }
  if (!run.evaluation.better_than_chance())
    monitor.warn(phrase("This run is not better than chance, so its predictions mean little."));
}

}  // namespace

TrainRequest request_on_this_computer(const Run& run) {
  TrainRequest request = run.request;
  request.device = "auto";
  if (!std::filesystem::exists(request.encoder_folder)) request.encoder_folder.clear();
  return request;
}

Path require_weights(const Project& project, const Run& run, std::size_t fold) {
  Path file = weights_file(project, run, fold);
  if (std::filesystem::exists(file)) return file;
  throw Error(phrase("The weights of run {} are missing: {}. Copy that folder along with the project, or train again.",
                     number(run.id), file.string()));
}

std::unique_ptr<Model> load_fold_model(const Project& project, const Run& run, std::size_t fold) {
  const ModelShape shape{run.outputs.at(0), run.front_end, {run.outputs.begin() + 1, run.outputs.end()}};
  auto model = engine().make_model(configure_model(run.request), shape, 0, {});
  model->read(require_weights(project, run, fold));
  return model;
}

std::vector<Prediction> predict_files(const Project& project, const Run& run, std::span<const Path> paths,
                                      const Monitor& monitor) {
  const std::vector<Path> files = require_audio(paths, monitor);
  std::vector<Recording> recordings(files.size());
  std::vector<std::string> failures(files.size());
  parallel_for(files.size(), monitor, phrase("Reading recordings"), [&](std::size_t index) {
    const Path& file = files[index];
    try {
      recordings[index] = {.path = file,
                           .content_hash = hash_file(file),
                           .file_stamp = file_stamp(file),
                           .audio = inspect_audio(file, monitor.stop)};
      if (recordings[index].audio.silent) throw Error(phrase("it is silent"));
    } catch (const Error& failure) {
      failures[index] = phrase("No prediction for {}: {}.", file.string(), failure.what());
    }
  });
  if (std::ranges::count(failures, "") == 0) throw Error(failures.front());

  const Corpus corpus = load_corpus(project, WithRemoved::Yes);
  NameGiver names;
  std::vector<Passage> members;
  for (std::size_t index = 0; index < files.size(); ++index) {
    recordings[index].name = names.name(files[index]);
    if (!failures[index].empty()) {
      monitor.warn(failures[index]);
    } else if (auto passage = passage_of_file(project, corpus, recordings[index])) {
      members.push_back(std::move(*passage));
    } else {
      monitor.warn(phrase("No prediction for {}: all of it is excluded.", files[index].string()));
    }
  }
  if (members.empty()) throw Error(phrase("None of those files has any sound that a model may hear."));
  warn_of_unfit(project, corpus, run, members, monitor);
  if (run.request.hears_regions_only())
    monitor.warn(phrase("The run learnt from labelled intervals only, but hears these files whole."));
  return apply_run(project, run, members, monitor);
}

std::vector<Prediction> suggest_labels(Project& project, const Run& run, const Monitor& monitor) {
  if (!run.gives_labels())
    throw Error(phrase(
        "This run's classes were made for it alone, by merging, splitting or from a tier, so they cannot be labels."));
  const Corpus corpus = load_corpus(project, WithRemoved::Yes);
  const std::vector<Tier> tiers = load_tiers(project);
  std::vector<Passage> members;
  for (const Recording& recording : corpus.recordings) {
    if (recording.removed || !recording.value(run.field).empty() || recording.audio.silent) continue;
    if (auto passage = passage_of(recording, tiers, run.request)) members.push_back(std::move(*passage));
  }
  if (members.empty()) {
    monitor.warn(phrase("There is no unlabelled recording that this run can judge."));
    return {};
  }
  warn_of_unfit(project, corpus, run, members, monitor);
  std::vector<Prediction> predictions = apply_run(project, run, members, monitor);
  std::vector<Suggestion> suggestions;
  for (std::size_t index = 0; index < members.size(); ++index) {
    const Prediction& prediction = predictions[index];
    suggestions.push_back({.recording = members[index].recording->id,
                           .field = run.field,
                           .run = run.id,
                           .value = run.classes[prediction.predicted],
                           .probability = prediction.probabilities[prediction.predicted]});
  }
  save_suggestions(project, suggestions);
  return predictions;
}

}  // namespace isogloss
