#pragma once

// Why a run takes a recording for what it does. Results are cached.

#include <set>

#include "core/jobs/evidence_subject.h"

namespace isogloss {

/// What a run makes of a few seconds.
struct Moment {
  /// Their middle.
  Ticks time{};
  std::vector<float> probabilities;
};

struct Evidence {
  /// As the subject's.
  std::optional<std::size_t> fold;
  /// The probabilities from all that was heard.
  std::vector<float> overall;
  /// How much each moment holds, pauses aside.
  Ticks window{};
  /// Each window heard alone, in order. There is always one.
  std::vector<Moment> course;
  /// What each few seconds add in their context: the verdict if all were like them. Empty if chunks are judged apart.
  std::vector<Moment> pull;
  /// What the model heard, with the pauses of less than a second.
  std::vector<TimeSpan> heard;

  /// Up to `most` stretches of about three seconds that do not overlap, that most like those classes first.
  std::vector<TimeSpan> telling(const std::set<std::size_t>& labels, std::size_t most = 1) const;
};

Evidence explain(const Project& project, const Run& run, const Subject& subject, const Monitor& monitor);

/// Which times and frequencies speak for one class.
struct EvidencePicture {
  std::size_t label = 0;
  TimeSpan span;
  /// One more than there are bands.
  std::vector<double> edges_hz;
  /// Equal steps across `span` × bands: how far the class's log-odds fall when that cell is hidden.
  Matrix weights;
};

/// It takes about ten times as long as `explain`, for each second of `span`.
EvidencePicture picture_evidence(const Project& project, const Run& run, const Subject& subject, std::size_t label,
                                 TimeSpan span, const Monitor& monitor);

struct NetworkView {
  /// Of the chunk.
  TimeSpan span;
  Matrix input;
  std::vector<LayerView> layers;
};

bool has_feature_maps(const ModelSpec& model);

/// What a CNN makes of the chunk around `time`. Where all folds may judge, it is the first one's.
NetworkView view_network(const Project& project, const Run& run, const Subject& subject, Ticks time,
                         const Monitor& monitor);

}  // namespace isogloss
