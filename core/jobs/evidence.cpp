#include "core/jobs/evidence.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/base/spans.h"
#include "core/features/model_view.h"
#include "core/jobs/jury.h"
#include "core/jobs/predict.h"
#include "core/models/schedule.h"

namespace isogloss {
namespace {

/// Has a jury judge every window of the frames that it is given, and keeps no more of them than it needs.
class WindowSlider {
 public:
  /// `length` is that of the sound, pauses and all.
  WindowSlider(Jury& jury, Ticks length, std::function<void(Ticks)> report)
      : jury_(&jury), length_(length), report_(std::move(report)) {}

  void add(const HeardPiece& piece) {
    if (layers_.empty()) start(piece);
    // A window's worth stays, for the last window, which ends with the sound.
    const std::size_t dropped = times_.size() - std::min(times_.size(), window_);
    for (std::size_t index = 0; index < layers_.size(); ++index) {
      Matrix& layer = layers_[index];
      layer = slice_rows(layer, dropped, times_.size() - dropped);
      for (std::size_t row = 0; row < piece.times.size(); ++row)
        std::ranges::copy(piece.layers[index].row(row), layer.add_row().begin());
    }
    times_.erase(times_.begin(), times_.begin() + static_cast<std::ptrdiff_t>(dropped));
    times_.insert(times_.end(), piece.times.begin(), piece.times.end());
    for (next_ -= dropped; next_ + window_ <= times_.size(); next_ += step_) judge(next_, window_);

    std::vector<TimeSpan>& heard = evidence_.heard;
    for (const Ticks time : piece.times) {
      if (heard.empty() || time > heard.back().end + from_seconds(1)) heard.push_back({time, time});
      heard.back().end = time + piece.hop;
    }
  }

  Evidence finish() {
    if (times_.empty()) throw Error("The recording is too short for this model to hear anything in it.");
    const std::size_t size = std::min(window_, times_.size());
    if (evidence_.course.empty() || next_ - step_ + size < times_.size()) judge(times_.size() - size, size);
    return evidence_;
  }

 private:
  void start(const HeardPiece& piece) {
    constexpr std::int64_t kMostFineSteps = 1200;
    for (const Matrix& layer : piece.layers) layers_.emplace_back(0, layer.columns());
    // A short recording gets shorter windows, or it would show no change.
    window_ = std::min(jury_->whole_chunks(from_seconds(4), piece.hop),
                       static_cast<std::size_t>(std::max(length_ / 2, from_seconds(1)) / piece.hop));
    step_ = std::clamp(static_cast<std::size_t>(length_ / kMostFineSteps / piece.hop), window_ / 8, window_ / 2);
    evidence_.window = piece.hop * static_cast<std::int64_t>(window_);
  }

  void judge(std::size_t first, std::size_t size) {
    const Ticks time = times_[first + size / 2];
    report_(time);
    evidence_.course.push_back({time, jury_->probabilities(slice_layers(layers_, first, size))});
  }

  Jury* jury_;
  Ticks length_;
  std::function<void(Ticks)> report_;
  std::size_t window_ = 0;
  std::size_t step_ = 0;
  /// The first frame of the next window.
  std::size_t next_ = 0;
  HeardFrames layers_;
  std::vector<Ticks> times_;
  Evidence evidence_;
};

std::string evidence_to_cache(const Evidence& evidence) {
  nlohmann::json json{{"overall", evidence.overall}, {"window", evidence.window.count()}};
  for (const auto& [time, probabilities] : evidence.course) json["course"].push_back({time.count(), probabilities});
  for (const TimeSpan span : evidence.heard) json["heard"].push_back({span.start.count(), span.end.count()});
  return json.dump();
}

Evidence evidence_from_cache(const std::string& text) {
  const auto json = nlohmann::json::parse(text);
  const auto ticks = [](const nlohmann::json& count) { return Ticks(count.get<std::int64_t>()); };
  Evidence evidence{.overall = json["overall"].get<std::vector<float>>(), .window = ticks(json["window"])};
  for (const auto& item : json["course"])
    evidence.course.push_back({ticks(item[0]), item[1].get<std::vector<float>>()});
  for (const auto& item : json["heard"]) evidence.heard.push_back({ticks(item[0]), ticks(item[1])});
  return evidence;
}

Evidence follow_course(Jury& jury, const Subject& subject, const Monitor& monitor) {
  const std::vector<TimeSpan>& spans = subject.excerpt.source.spans;
  const Ticks duration = subject.audio.duration;
  const auto report = [&](Ticks time) { monitor.report("Listening", to_seconds(time) / to_seconds(duration)); };
  report({});
  WindowSlider slider(jury, spans.empty() ? duration : total_length(spans), report);
  jury.hear({{}, duration}, [&](const HeardPiece& piece) { slider.add(piece); });
  Evidence evidence = slider.finish();
  evidence.heard.back().end = std::min(evidence.heard.back().end, duration);
  evidence.overall = jury.overall_probabilities();
  return evidence;
}

}  // namespace

std::vector<TimeSpan> Evidence::telling(const std::set<std::size_t>& labels, std::size_t most) const {
  const Ticks length = std::min(window, from_seconds(3));
  // By the odds against, which keep their precision where a model is all but sure.
  std::vector<std::pair<double, Ticks>> ranked;
  ranked.reserve(course.size());
  for (const auto& [time, probabilities] : course) {
    double wanted = 1e-30;
    double others = 0;
    for (std::size_t label = 0; label < probabilities.size(); ++label)
      (labels.contains(label) ? wanted : others) += probabilities[label];
    ranked.emplace_back(others / wanted, time);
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
  const std::string key = "evidence course 1 " + jury.cache_key();
  const std::optional<std::string> stored = cache.find(key);
  Evidence evidence = stored ? evidence_from_cache(*stored) : follow_course(jury, subject, monitor);
  if (!stored) cache.store(key, evidence_to_cache(evidence));
  evidence.fold = subject.fold;
  return evidence;
}

bool has_feature_maps(const ModelSpec& model) { return model.is_network() && model.architecture != Architecture::Tdnn; }

NetworkView view_network(const Project& project, const Run& run, const Subject& subject, Ticks time,
                         const Monitor& monitor) {
  const ModelSpec spec = configure_model(run.request);
  if (!has_feature_maps(spec))
    throw Error(fmt::format("{} has no feature maps. Choose a run of one of the CNNs.", spec.name));
  const auto model = load_fold_model(project, run, subject.fold.value_or(0));
  const ModelView view = trace_features(subject.excerpt.source, run.front_end, monitor.stop);
  const std::size_t size = std::min(spec.chunking.frames, view.features.rows());
  std::size_t first = 0;
  while (first + size < view.features.rows() && view.time_of(first + size / 2) < time) ++first;
  const Matrix chunk = slice_rows(view.features, first, size);
  return {{view.time_of(first), view.time_of(first + size)}, chunk, model->look_inside(chunk)};
}

}  // namespace isogloss
