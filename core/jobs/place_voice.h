#pragma once

// Where a new voice falls among a run's classes and speakers.

#include "core/jobs/predict.h"
#include "core/jobs/scoring.h"

namespace isogloss {

struct PlacedVoice {
  Prediction prediction;
  /// Nearest first.
  std::vector<RunRecording> speakers;
};

/// One playable recording from each of the `count` held-out speakers whose class probabilities are most like these,
/// by Hellinger distance.
std::vector<RunRecording> nearest_speakers(const RunResults& results, const Corpus& corpus,
                                           std::span<const float> probabilities, std::size_t count);

/// Throws advice if the file holds under a second of speech, since a model names a class even for an empty room.
PlacedVoice place_voice(const Project& project, const Run& run, const Path& file, const Monitor& monitor);

}  // namespace isogloss
