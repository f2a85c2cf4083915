
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/base/phrase.h"
#include "core/dsp/mel.h"
#include "core/jobs/evidence.h"
#include "core/jobs/jury.h"

namespace isogloss {
namespace {

constexpr std::size_t kPictureBands = 8;

std::vector<double> picture_edges(double highest_hz) {
  std::vector<double> edges(kPictureBands + 1);
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    edges[edge] =
        mel_to_hz(hz_to_mel(highest_hz, MelScale::Htk) * static_cast<double>(edge) / kPictureBands, MelScale::Htk);
  }
  return edges;
}

/// The class against its rivals, each counting by its probability: the slope of the class's log-odds.
std::vector<float> against_rivals(std::vector<float> probabilities, std::size_t label) {
  for (float& probability : probabilities) probability += 1e-20F;
  probabilities[label] = 0;
  const float rivals = std::reduce(probabilities.begin(), probabilities.end());
  for (float& probability : probabilities) probability /= -rivals;
  probabilities[label] = 1;
  return probabilities;
}

/// Fills in a picture by giving the model each cell's frames as they would be without that band.
class CellHider {
 public:
  CellHider(Jury& jury, std::vector<float> class_weights, EvidencePicture& picture, const Monitor& monitor)
      : jury_(&jury), class_weights_(std::move(class_weights)), picture_(&picture), monitor_(&monitor) {}

  void add(const HeardPiece& piece) {
    const std::vector<float> as_heard = jury_->weigh_frames(piece.layers, piece.layers, class_weights_);
    const TimeSpan span = picture_->span;
    const TimeSpan part{std::max(piece.times.front(), span.start), std::min(piece.times.back(), span.end)};
    for (std::size_t band = 0; band < kPictureBands; ++band) {
      const Ticks reached = part.start + part.length() / kPictureBands * static_cast<std::int64_t>(band) - span.start;
      monitor_->report(phrase("Weighing times and frequencies"), to_seconds(reached) / to_seconds(span.length()));
      const HeardFrames hidden = piece.without_band(picture_->edges_hz[band], picture_->edges_hz[band + 1]);
      if (as_heard.empty()) {
        try_cells(piece, hidden, band);
        continue;
      }
      const std::vector<float> as_hidden = jury_->weigh_frames(piece.layers, hidden, class_weights_);
      for (std::size_t frame = 0; frame < as_heard.size(); ++frame) {
        if (const auto step = step_at(piece.times[frame]))
          picture_->weights.row(*step)[band] += as_heard[frame] - as_hidden[frame];
      }
    }
  }

 private:
  float odds(const HeardFrames& frames) const {
    return std::inner_product(class_weights_.begin(), class_weights_.end(), jury_->scores(frames).begin(), 0.0F);
  }

  std::optional<std::size_t> step_at(Ticks time) const {
    const TimeSpan span = picture_->span;
    if (!span.contains(time)) return std::nullopt;
    return static_cast<std::size_t>(to_seconds(time - span.start) / to_seconds(span.length()) *
                                    static_cast<double>(picture_->weights.rows()));
  }

  /// Judges each cell's chunk with that cell hidden.
  void try_cells(const HeardPiece& piece, const HeardFrames& hidden, std::size_t band) {
    const std::size_t frames = piece.times.size();
    const std::size_t size = std::min(jury_->whole_chunks(from_seconds(1), piece.hop), frames);
    std::optional<std::size_t> judged_chunk;
    float whole_score = 0;
    for (std::size_t first = 0, end = 0; first < frames; first = end) {
      const auto step = step_at(piece.times[first]);
      const std::size_t chunk = std::min(first / size * size, frames - size);
      while (end < chunk + size && step_at(piece.times[end]) == step) ++end;
      if (!step) continue;
      HeardFrames input = slice_layers(piece.layers, chunk, size);
      if (std::exchange(judged_chunk, chunk) != chunk) whole_score = odds(input);
      for (std::size_t frame = first; frame < end; ++frame)
        std::ranges::copy(hidden.front().row(frame), input.front().row(frame - chunk).begin());
      picture_->weights.row(*step)[band] += whole_score - odds(input);
    }
  }

  Jury* jury_;
  std::vector<float> class_weights_;
  EvidencePicture* picture_;
  const Monitor* monitor_;
};

}  // namespace

EvidencePicture picture_evidence(const Project& project, const Run& run, const Subject& subject, std::size_t label,
                                 TimeSpan span, const Monitor& monitor) {
  span = {std::max(span.start, Ticks{}), std::min(span.end, subject.audio.duration)};
  if (span.empty())
    throw Error(
        phrase("That stretch is outside the recording, which lasts {:.1f} s.", to_seconds(subject.audio.duration)));
  EvidencePicture picture{label, span, picture_edges(std::min(run.front_end.rate, subject.audio.sample_rate) / 2.0)};
  Jury jury(project, run, subject, monitor);
  const Cache cache;
  const std::string key =
      fmt::format("evidence picture 1 {} {} {}-{}", jury.cache_key(), label, span.start.count(), span.end.count());
  if (auto stored = cache.find_matrix(key)) {
    picture.weights = std::move(*stored);
    return picture;
  }
  // An encoder's head weighs all frames at once. The other models are asked once for each cell.
  const double step_seconds = run.front_end.kind == FeatureKind::EncoderStatistics ? 0.1 : 0.25;
  picture.weights =
      Matrix(static_cast<std::size_t>(std::ceil(to_seconds(span.length()) / step_seconds)), kPictureBands);
  CellHider hider(jury, against_rivals(explain(project, run, subject, monitor).overall, label), picture, monitor);
  jury.hear(span, [&](const HeardPiece& piece) { hider.add(piece); });
  cache.store(key, picture.weights);
  return picture;
}

}  // namespace isogloss
