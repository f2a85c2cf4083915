#include "core/features/heard_pieces.h"

#include <algorithm>

#include "core/dsp/band_stop.h"
#include "core/features/encoder_windows.h"
#include "core/features/extract.h"
#include "core/features/model_view.h"
#include "core/features/spectral_features.h"

namespace isogloss {
namespace {

using PieceSink = std::function<void(const HeardPiece&)>;

bool is_piece_wanted(const HeardPiece& piece, TimeSpan wanted) {
  return !piece.times.empty() && piece.times.front() < wanted.end && piece.times.back() >= wanted.start;
}

void give_encoded_pieces(const AudioSource& heard, int rate, const Encoder& encoder, TimeSpan wanted,
                         const std::stop_token& stop, const PieceSink& sink) {
  const FrameTimes samples(heard.spans.empty() ? std::vector<TimeSpan>{{{}, Ticks::max()}} : heard.spans,
                           time_of_sample(1, kEncoderRate));
  std::size_t given = 0;
  give_windows(heard, rate, stop, [&](const EncoderWindow& window) {
    HeardPiece piece{.hop = time_of_sample(kEncoderHop, kEncoderRate)};
    for (std::size_t frame = 0; frame < window.weights.size(); ++frame) {
      if (window.weights[frame] > 0) piece.times.push_back(samples.time_of(given + frame * kEncoderHop));
    }
    given += window.samples.size();
    if (!is_piece_wanted(piece, wanted)) return;
    piece.layers = encoder.pooled_states(window);
    piece.times.resize(piece.layers.front().rows());  // The last hop may be too short to give a frame.
    piece.without_band = [&](double lowest_hz, double highest_hz) {
      const std::vector<float> rest = stop_band(window.samples, kEncoderRate, lowest_hz, highest_hz);
      return encoder.pooled_states({rest, window.weights});
    };
    if (!piece.times.empty()) sink(piece);
  });
}

/// Each band between the frequencies keeps its mean, and loses its changes.
Matrix flatten_bands(Matrix bands, const MelSettings& mel, double lowest_hz, double highest_hz) {
  const double lowest = hz_to_mel(mel.lowest_hz, mel.scale);
  const double step = (hz_to_mel(mel.highest_hz, mel.scale) - lowest) / static_cast<double>(mel.bands + 1);
  for (std::size_t band = 0; band < mel.bands; ++band) {
    const double hz = mel_to_hz(lowest + step * static_cast<double>(band + 1), mel.scale);
    if (hz < lowest_hz || hz >= highest_hz) continue;
    float sum = 0;
    for (std::size_t frame = 0; frame < bands.rows(); ++frame) sum += bands.row(frame)[band];
    for (std::size_t frame = 0; frame < bands.rows(); ++frame)
      bands.row(frame)[band] = sum / static_cast<float>(bands.rows());
  }
  return bands;
}

void give_spectral_pieces(const FrontEnd& front_end, const AudioSource& source, TimeSpan wanted,
                          const std::stop_token& stop, const PieceSink& sink) {
  const ModelView view = trace_features(source, front_end, stop);
  const std::size_t frames = view.features.rows();
  const std::size_t count = 1 + frames / static_cast<std::size_t>(from_seconds(30) / view.hop);
  Matrix behind_cepstrum;
  for (std::size_t index = 0; index < count; ++index) {
    const std::size_t first = frames * index / count;
    const std::size_t size = frames * (index + 1) / count - first;
    HeardPiece piece{.times = std::vector<Ticks>(size), .hop = view.hop};
    for (std::size_t frame = 0; frame < size; ++frame) piece.times[frame] = view.time_of(first + frame);
    if (!is_piece_wanted(piece, wanted)) continue;
    piece.layers = {slice_rows(view.features, first, size)};
    piece.without_band = [&](double lowest_hz, double highest_hz) -> std::vector<Matrix> {
      if (view.mel) return {flatten_bands(piece.layers.front(), *view.mel, lowest_hz, highest_hz)};
      if (behind_cepstrum.empty()) behind_cepstrum = log_mel(heard_source(front_end, source, stop), kDareMel, stop);
      return {cepstrum(flatten_bands(slice_rows(behind_cepstrum, first, size), kDareMel, lowest_hz, highest_hz),
                       view.features.columns())};
    };
    sink(piece);
  }
}

}  // namespace

void give_pieces(const FrontEnd& front_end, const AudioSource& source, const Encoder* encoder, TimeSpan wanted,
                 const std::stop_token& stop, const PieceSink& sink) {
  if (front_end.kind != FeatureKind::EncoderStatistics)
    return give_spectral_pieces(front_end, source, wanted, stop, sink);
  give_encoded_pieces(heard_source(front_end, source, stop), front_end.rate, *encoder, wanted, stop, sink);
}

Matrix slice_rows(const Matrix& frames, std::size_t first, std::size_t count) {
  Matrix part(count, frames.columns());
  std::ranges::copy(frames.values().subspan(first * frames.columns(), part.values().size()), part.values().begin());
  return part;
}

}  // namespace isogloss
