#pragma once

#include "core/features/heard_pieces.h"
#include "core/jobs/evidence_subject.h"

namespace isogloss {

/// The fold models that may judge a subject, speaking as one. They are loaded when they are first asked.
class Jury {
 public:
  /// Throws if their weights are missing. The arguments must outlive it.
  Jury(const Project& project, const Run& run, const Subject& subject, const Monitor& monitor);

  /// All that its answers depend on.
  const std::string& cache_key() const { return cache_key_; }
  /// The frames in at least one chunk, and in as many more as fit into `length`.
  std::size_t whole_chunks(Ticks length, Ticks hop) const;

  /// Gives `sink` the subject's pieces that overlap `wanted`.
  void hear(TimeSpan wanted, const std::function<void(const HeardPiece&)>& sink);

  std::vector<float> overall_probabilities();
  std::vector<float> probabilities(const HeardFrames& frames);
  /// Before calibration, and smooth even where the model votes.
  std::vector<float> scores(const HeardFrames& frames);
  /// Or else by chunks that are judged apart.
  bool judges_whole(const HeardFrames& frames);
  /// As `Model::weigh_frames`.
  std::vector<float> weigh_frames(const HeardFrames& frames, const HeardFrames& probed,
                                  std::span<const float> class_weights);

 private:
  FeatureLoader make_loader() const;
  void load_models();
  /// The mean over the folds of what `ask` gets from each model, given its temperature.
  std::vector<float> poll(const std::function<std::vector<float>(Model&, double)>& ask);

  const Project* project_;
  const Run* run_;
  const Subject* subject_;
  const Monitor* monitor_;
  ModelSpec spec_;
  std::vector<std::size_t> folds_;
  std::string cache_key_;
  std::vector<std::unique_ptr<Model>> models_;
};

HeardFrames slice_layers(const HeardFrames& layers, std::size_t first, std::size_t count);

}  // namespace isogloss
