#include "core/jobs/jury.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/phrase.h"
#include "core/jobs/predict.h"
#include "core/models/schedule.h"

namespace isogloss {

Jury::Jury(const Project& project, const Run& run, const Subject& subject, const Monitor& monitor)
    : project_(&project),
      run_(&run),
      subject_(&subject),
      monitor_(&monitor),
      spec_(configure_model(run.request)),
      cache_key_(fmt::format("{} output {}", feature_cache_key(run.front_end, subject.excerpt), run.output)) {
  for (std::size_t fold = 0; fold < run.folds.size(); ++fold) {
    if (subject.fold.value_or(fold) != fold) continue;
    folds_.push_back(fold);
    cache_key_ += fmt::format(" {} {}", Cache().remembered_hash(require_weights(project, run, fold)),
                              run.folds[fold].temperature);
  }
}

std::size_t Jury::whole_chunks(Ticks length, Ticks hop) const {
  const auto frames = static_cast<std::size_t>(length / hop);
  const Chunking& chunking = spec_.chunking;
  return spec_.is_network() ? chunking.frames + (chunking.count(frames) - 1) * chunking.hop : frames;
}

FeatureLoader Jury::make_loader() const { return {spec_, run_->front_end, request_on_this_computer(*run_), *monitor_}; }

void Jury::hear(TimeSpan wanted, const std::function<void(const HeardPiece&)>& sink) {
  const auto encoder = make_loader().load_encoder(1);
  give_pieces(run_->front_end, subject_->excerpt.source, encoder.get(), wanted, monitor_->stop, sink);
}

void Jury::load_models() {
  while (models_.size() < folds_.size()) models_.push_back(load_fold_model(*project_, *run_, folds_[models_.size()]));
}

std::vector<float> Jury::poll(const std::function<std::vector<float>(Model&, double)>& ask) {
  monitor_->check();
  load_models();
  std::vector<float> mean;
  for (std::size_t index = 0; index < folds_.size(); ++index) {
    const std::vector<float> answer = ask(*models_[index], run_->folds[folds_[index]].temperature);
    mean.resize(answer.size());
    std::ranges::transform(answer, mean, mean.begin(),
                           [&](float value, float sum) { return sum + value / static_cast<float>(folds_.size()); });
  }
  return mean;
}

std::vector<float> Jury::overall_probabilities() {
  const Matrix features = make_loader().load({&subject_->excerpt, 1}, {.stop = monitor_->stop}).front().whole();
  return poll([&](Model& model, double temperature) {
    return softmax(model.judge(features)[run_->output].scores, temperature);
  });
}

std::vector<float> Jury::probabilities(const HeardFrames& frames) {
  return poll([&](Model& model, double temperature) {
    return softmax(model.judge_frames(frames)[run_->output].scores, temperature);
  });
}

std::vector<float> Jury::scores(const HeardFrames& frames) {
  return poll([&](Model& model, double /*temperature*/) {
    const Verdict verdict = model.judge_frames(frames)[run_->output];
    return verdict.smooth_scores.empty() ? verdict.scores : verdict.smooth_scores;
  });
}

bool Jury::judges_whole(const HeardFrames& frames) {
  load_models();
  return models_.front()->judge_frames(frames).front().chunk_votes.empty();
}

std::vector<float> Jury::weigh_frames(const HeardFrames& frames, const HeardFrames& probed,
                                      std::span<const float> class_weights) {
  return poll([&](Model& model, double /*temperature*/) { return model.weigh_frames(frames, probed, class_weights); });
}

HeardFrames slice_layers(const HeardFrames& layers, std::size_t first, std::size_t count) {
  HeardFrames parts(layers.size());
  std::ranges::transform(layers, parts.begin(), [&](const Matrix& layer) { return slice_rows(layer, first, count); });
  return parts;
}

}  // namespace isogloss
