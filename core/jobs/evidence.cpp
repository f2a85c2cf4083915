#include "core/jobs/evidence.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <numeric>

#include "core/base/phrase.h"
#include "core/base/spans.h"
#include "core/features/model_view.h"
#include "core/jobs/jury.h"
#include "core/jobs/predict.h"
#include "core/models/schedule.h"

namespace isogloss {
namespace {

/// Has every window of the frames that it is given judged, and keeps no more of them than it needs.
class WindowSlider {
 public:
  using Judge = std::function<std::vector<float>(const HeardFrames&, Ticks middle)>;

  /// `window` and `step` are in frames.
  WindowSlider(std::size_t window, std::size_t step, Judge judge)
      : window_(window), step_(step), judge_(std::move(judge)) {}

  void add(const HeardFrames& layers, std::span<const Ticks> times) {
    // A window's worth stays, for the last window, which ends with the sound.
    const std::size_t dropped = times_.size() - std::min(times_.size(), window_);
    while (layers_.size() < layers.size()) layers_.emplace_back(0, layers.front().columns());
    layers_ = slice_layers(layers_, dropped, times_.size() - dropped);
    for (std::size_t index = 0; index < layers.size(); ++index) {
      for (std::size_t row = 0; row < times.size(); ++row)
        std::ranges::copy(layers[index].row(row), layers_[index].add_row().begin());
    }
    times_.erase(times_.begin(), times_.begin() + static_cast<std::ptrdiff_t>(dropped));
    times_.insert(times_.end(), times.begin(), times.end());
    for (next_ -= dropped; next_ + window_ <= times_.size(); next_ += step_) judge(next_, window_);
  }

  std::vector<Moment> finish() {
    const std::size_t size = std::min(window_, times_.size());
    if (moments_.empty() || next_ + size < times_.size() + step_) judge(times_.size() - size, size);
    return moments_;
  }

 private:
  void judge(std::size_t first, std::size_t size) {
    const Ticks middle = times_[first + size / 2];
    moments_.push_back({middle, judge_(slice_layers(layers_, first, size), middle)});
  }

  std::size_t window_;
  std::size_t step_;
  Judge judge_;
  /// The first frame of the next window.
  std::size_t next_ = 0;
  HeardFrames layers_;
  std::vector<Ticks> times_;
  std::vector<Moment> moments_;
};

/// For each frame, the classes' scores if all the piece were like it, to first order. Empty if the model cannot say.
Matrix frame_scores(Jury& jury, const HeardPiece& piece, std::size_t classes) {
  Matrix scores(piece.times.size(), classes);
  std::vector<float> whole;
  for (std::size_t label = 0; label < classes; ++label) {
    std::vector<float> only(classes);
    only[label] = 1;
    const std::vector<float> weights = jury.weigh_frames(piece.layers, piece.layers, only);
    if (weights.empty()) return {};
    if (whole.empty()) whole = jury.scores(piece.layers);
    for (std::size_t frame = 0; frame < weights.size(); ++frame)
      scores.row(frame)[label] = whole[label] + static_cast<float>(weights.size()) * weights[frame];
  }
  return scores;
}

std::vector<float> pool_frame_scores(const HeardFrames& scores, Ticks /*middle*/) {
  const Matrix classes = scores.front().transposed();
  std::vector<float> means(classes.rows());
  for (std::size_t label = 0; label < means.size(); ++label)
    means[label] =
        std::reduce(classes.row(label).begin(), classes.row(label).end()) / static_cast<float>(classes.columns());
  return softmax(means);
}

/// The same for a model that cannot say: each two seconds are left out in turn, and the change is scaled to the whole.
void leave_out_stretches(Jury& jury, const HeardPiece& piece, std::vector<Moment>& pull) {
  const Matrix& frames = piece.layers.front();
  const auto size = static_cast<std::size_t>(from_seconds(2) / piece.hop);
  if (frames.rows() < 2 * size) return;
  const std::vector<float> whole = jury.scores(piece.layers);
  const float scale = static_cast<float>(frames.rows()) / static_cast<float>(size) - 1;
  for (std::size_t first = 0; first + size <= frames.rows(); first += size / 4) {
    Matrix rest = slice_rows(frames, 0, first);
    for (std::size_t row = first + size; row < frames.rows(); ++row)
      std::ranges::copy(frames.row(row), rest.add_row().begin());
    std::vector<float> scores = jury.scores({rest});
    std::ranges::transform(whole, scores, scores.begin(),
                           [&](float with, float without) { return with + scale * (with - without); });
    pull.push_back({piece.times[first + size / 2], softmax(scores)});
  }
}

void note_heard(std::vector<TimeSpan>& heard, const HeardPiece& piece, Ticks duration) {
  for (const Ticks time : piece.times) {
    if (heard.empty() || time > heard.back().end + from_seconds(1)) heard.push_back({time, time});
    heard.back().end = std::min(time + piece.hop, duration);
  }
}

Evidence gather_evidence(Jury& jury, const Subject& subject, std::size_t classes, const Monitor& monitor) {
  constexpr std::int64_t kMostFineSteps = 1200;
  const std::vector<TimeSpan>& spans = subject.excerpt.source.spans;
  const Ticks duration = subject.audio.duration;
  const Ticks length = spans.empty() ? duration : total_length(spans);
  const auto judge = [&](const HeardFrames& frames, Ticks middle) {
    monitor.report(phrase("Listening"), to_seconds(middle) / to_seconds(duration));
    return jury.probabilities(frames);
  };
  Evidence evidence;
  std::optional<WindowSlider> alone;
  std::optional<WindowSlider> in_context;
  monitor.report(phrase("Listening"), 0);
  jury.hear({{}, duration}, [&](const HeardPiece& piece) {
    // A short recording gets shorter windows, or it would show no change.
    const std::size_t window = std::min(jury.whole_chunks(from_seconds(4), piece.hop),
                                        static_cast<std::size_t>(std::max(length / 2, from_seconds(1)) / piece.hop));
    const auto step = static_cast<std::size_t>(length / kMostFineSteps / piece.hop);
    if (!alone) alone.emplace(window, std::clamp(step, window / 8, window / 2), judge);
    alone->add(piece.layers, piece.times);
    if (const Matrix scores = frame_scores(jury, piece, classes); !scores.empty()) {
      // With its pauses, a little over half a window fills a telling stretch.
      if (!in_context) in_context.emplace(window * 9 / 16, window / 16, pool_frame_scores);
      in_context->add({scores}, piece.times);
    } else if (jury.judges_whole(piece.layers)) {
      leave_out_stretches(jury, piece, evidence.pull);
    }
    evidence.window = piece.hop * static_cast<std::int64_t>(window);
    note_heard(evidence.heard, piece, duration);
  });
  if (!alone) throw Error(phrase("The recording is too short for this model to hear anything in it."));
  evidence.course = alone->finish();
  if (in_context) evidence.pull = in_context->finish();
  monitor.report(phrase("Judging the whole"), 0);
  evidence.overall = jury.overall_probabilities();
  return evidence;
}

std::string evidence_to_cache(const Evidence& evidence) {
  nlohmann::json json{{"overall", evidence.overall}, {"window", evidence.window.count()}};
  for (const auto& [time, probabilities] : evidence.course) json["course"].push_back({time.count(), probabilities});
  for (const auto& [time, probabilities] : evidence.pull) json["pull"].push_back({time.count(), probabilities});
  for (const TimeSpan span : evidence.heard) json["heard"].push_back({span.start.count(), span.end.count()});
  return json.dump();
}

Evidence evidence_from_cache(const std::string& text) {
  auto json = nlohmann::json::parse(text);
  const auto ticks = [](const nlohmann::json& count) { return Ticks(count.get<std::int64_t>()); };
  Evidence evidence{.overall = json["overall"].get<std::vector<float>>(), .window = ticks(json["window"])};
  for (const auto& [key, moments] : {std::pair{"course", &evidence.course}, {"pull", &evidence.pull}}) {
    for (const auto& item : json[key]) moments->push_back({ticks(item[0]), item[1].get<std::vector<float>>()});
  }
  for (const auto& item : json["heard"]) evidence.heard.push_back({ticks(item[0]), ticks(item[1])});
  return evidence;
}

}  // namespace

std::vector<TimeSpan> Evidence::telling(const std::set<std::size_t>& labels, std::size_t most) const {
  const Ticks length = std::min(window, from_seconds(3));
  const std::vector<Moment>& moments = pull.empty() ? course : pull;
  // By the odds against, which keep their precision where a model is all but sure.
  std::vector<std::pair<double, Ticks>> ranked;
  ranked.reserve(moments.size());
  for (const auto& [time, probabilities] : moments) {
    double own = 1e-45;
    double others = 1e-45;
    for (std::size_t label = 0; label < probabilities.size(); ++label)
      (labels.contains(label) ? own : others) += probabilities[label];
    ranked.emplace_back(others / own, time);
  }
  std::ranges::sort(ranked);
  std::vector<TimeSpan> stretches;
  for (const auto& [odds, time] : ranked) {
    if (stretches.size() == most) break;
    const TimeSpan around = *std::prev(std::ranges::upper_bound(heard, time, {}, &TimeSpan::start));
    const Ticks start = std::max(around.start, std::min(time - length / 2, around.end - length));
    const TimeSpan span{start, std::min(start + length, around.end)};
    if (std::ranges::none_of(stretches,
                             [&](TimeSpan other) { return other.start < span.end && span.start < other.end; }))
      stretches.push_back(span);
  }
  return stretches;
}

Evidence explain(const Project& project, const Run& run, const Subject& subject, const Monitor& monitor) {
  Jury jury(project, run, subject, monitor);
  const Cache cache;
  const std::string key = fmt::format("evidence course 2 {}", jury.cache_key());
  const std::optional<std::string> stored = cache.find(key);
  Evidence evidence =
      stored ? evidence_from_cache(*stored) : gather_evidence(jury, subject, run.classes.size(), monitor);
  if (!stored) cache.store(key, evidence_to_cache(evidence));
  evidence.fold = subject.fold;
  return evidence;
}

bool has_feature_maps(const ModelSpec& model) { return model.is_network() && model.architecture != Architecture::Tdnn; }

NetworkView view_network(const Project& project, const Run& run, const Subject& subject, Ticks time,
                         const Monitor& monitor) {
  const ModelSpec spec = configure_model(run.request);
  if (!has_feature_maps(spec))
    throw Error(phrase("{} has no feature maps. Choose a run of one of the CNNs.", spec.name));
  const auto model = load_fold_model(project, run, subject.fold.value_or(0));
  const ModelView view = trace_features(subject.excerpt.source, run.front_end, monitor.stop);
  const std::size_t size = std::min(spec.chunking.frames, view.features.rows());
  std::size_t first = 0;
  while (first + size < view.features.rows() && view.time_of(first + size / 2) < time) ++first;
  const Matrix chunk = slice_rows(view.features, first, size);
  return {{view.time_of(first), view.time_of(first + size)}, chunk, model->look_inside(chunk)};
}

}  // namespace isogloss
