#pragma once

#include "core/jobs/train.h"
#include "core/project/corpus_store.h"
#include "core/project/run_store.h"
#include "tests/support/sandbox.h"
#include "tests/support/signals.h"
#include "tests/support/tiny_whisper.h"

namespace isogloss::test {

/// A project of gliding tones, to label and train on.
class Training : public Sandbox {
 protected:
  void make(const GlideCorpus& corpus) { project_ = make_glide_project(at(""), corpus); }
  Project& project() { return *project_; }
  RecordingId id_of(const std::string& name) {
    const Corpus corpus = load_corpus(project());
    return std::ranges::find(corpus.recordings, name, &Recording::name)->id;
  }
  void label(const std::string& name, const std::string& value, LabelSource source = LabelSource::Person,
             const std::string& field = "tune") {
    save_labels(project(),
                std::array{LabelEdit{id_of(name), load_corpus(project()).field(field).id, Label{value, source}}});
  }
  isogloss::Run run(TrainRequest request) {
    if (request.label.empty()) request.label = "tune";
    if (request.model.starts_with("whisper")) request.encoder_folder = write_tiny_whisper(at("encoder"));
    return train(project(), request, monitor());
  }
  isogloss::Run quick_run() { return run({.model = "mfcc-cnn", .folds = 2, .epochs = 2}); }
  std::vector<std::vector<float>> probabilities(const isogloss::Run& made) {
    std::vector<std::vector<float>> all;
    for (const RunRecording& item : load_run_recordings(project(), made.id)) {
      if (item.held_out) all.push_back(item.held_out->probabilities);
    }
    return all;
  }

 private:
  std::optional<Project> project_;
};

}  // namespace isogloss::test
