#include "core/features/model_view.h"

#include <algorithm>
#include <utility>

#include "core/features/extract.h"
#include "core/features/spectral_features.h"
#include "core/features/speech_features.h"

namespace isogloss {
namespace {

MelSettings analysis_of(const FrontEnd& front_end) {
  if (front_end.kind == FeatureKind::VoicedLogMel) return kSingingMel;
  return front_end.kind == FeatureKind::Mfcc ? kDareMel : speech_mel(front_end.rate);
}

}  // namespace

std::optional<std::size_t> ModelView::frame_at(Ticks time) const {
  const auto span = std::ranges::upper_bound(heard, time, {}, &TimeSpan::end);
  if (span == heard.end() || !span->contains(time)) return std::nullopt;
  const Ticks joined = joined_starts[static_cast<std::size_t>(span - heard.begin())] + time - span->start;
  return std::min(static_cast<std::size_t>((joined + hop / 2) / hop), features.rows() - 1);
}

FrameTimes::FrameTimes(std::vector<TimeSpan> joined, Ticks step) : hop(step), heard(std::move(joined)) {
  Ticks start{};
  joined_starts.reserve(heard.size());
  for (const TimeSpan span : heard) joined_starts.push_back(std::exchange(start, start + span.length()));
}

Ticks FrameTimes::time_of(std::size_t frame) const {
  const Ticks joined = hop * static_cast<std::int64_t>(frame);
  const auto index =
      static_cast<std::size_t>(std::ranges::upper_bound(joined_starts, joined) - joined_starts.begin() - 1);
  return std::min(heard[index].start + joined - joined_starts[index], heard[index].end);
}

ModelView trace_features(const AudioSource& source, const FrontEnd& front_end, const std::stop_token& stop) {
  const MelSettings analysis = analysis_of(front_end);
  const Ticks hop = time_of_sample(static_cast<std::int64_t>(analysis.hop), analysis.rate);
  const AudioSource heard = heard_source(front_end, source, stop);
  FrontEnd rest = front_end;
  rest.removes_silence = false;
  Matrix features = extract_features(rest, heard, nullptr, stop);
  std::vector<TimeSpan> kept;
  if (front_end.kind == FeatureKind::VoicedLogMel) kept = voiced_spans(heard, stop, front_end.noise_search);
  if (front_end.kind == FeatureKind::SpeechLogMel) kept = speech_features(heard, front_end.rate, stop).kept;
  if (kept.empty()) kept = {{Ticks{}, hop * static_cast<std::int64_t>(features.rows())}};
  return {{narrow_source(heard, kept).spans, hop},
          std::move(features),
          front_end.kind == FeatureKind::Mfcc ? std::nullopt : std::optional(analysis),
          {}};
}

Matrix standardise_columns(const Matrix& features) {
  Matrix columns = features.transposed();
  for (std::size_t index = 0; index < columns.rows(); ++index) standardise(columns.row(index));
  return columns.transposed();
}

ModelView view_as_model(const AudioSource& source, const FrontEnd& front_end, Chunking chunking,
                        const std::stop_token& stop) {
  ModelView view = trace_features(source, front_end, stop);
  if (view.mel) {
    standardise(view.features.values());
  } else {
    view.features = standardise_columns(view.features);
  }
  const std::size_t frames = view.features.rows();
  for (std::size_t chunk = 0; chunk < chunking.count(frames); ++chunk) {
    view.chunks.push_back({view.time_of(chunk * chunking.hop), view.time_of(chunk * chunking.hop + chunking.frames)});
  }
  return view;
}

}  // namespace isogloss
