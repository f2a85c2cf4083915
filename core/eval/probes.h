#pragma once

// How well the label can be guessed from something that should not give it away.

#include <optional>
#include <stop_token>

#include "core/base/matrix.h"
#include "core/eval/evaluation.h"
#include "core/eval/splits.h"

namespace isogloss {

struct Probe {
  /// The balanced accuracy over five folds of speakers.
  double score = 0;
  double chance = 0;
  /// How often it is reached when the speakers change places and the guesser is fitted anew.
  double p_value = 1;
  std::size_t speakers = 0;

  struct Clue {
    std::size_t column = 0;
    /// The class in which it is highest.
    std::size_t label = 0;
  };
  /// Set if a few candidates did about as well as all the measures.
  std::optional<Clue> clue;
};

// Each case is one speaker in one class. Classes of under three are left out, and with under two left there is no
// probe. Both throw Cancelled on stop.

/// By the nearest class mean, on all the `measures` together or on the few best `candidates`, which may be empty. Both
/// have a row for each case, and a measure that is not known is NaN.
std::optional<Probe> probe_measures(std::span<const Case> cases, const Matrix& measures, const Matrix& candidates,
                                    std::uint32_t seed, const std::stop_token& stop);

/// By the class in which a case's value is commonest.
std::optional<Probe> probe_values(std::span<const Case> cases, std::span<const std::size_t> values, std::uint32_t seed,
                                  const std::stop_token& stop);

/// A balanced accuracy in which each speaker counts once.
struct SpeakerScore {
  double value = 0;
  double variance = 0;
};

SpeakerScore score_speakers(std::span<const Outcome> outcomes);
/// How often luck alone would put `lower` so far below `higher`.
double p_value_of_drop(SpeakerScore higher, SpeakerScore lower);

/// Holm's correction for having made all these tests.
std::vector<double> holm_corrected(std::span<const double> p_values);

}  // namespace isogloss
