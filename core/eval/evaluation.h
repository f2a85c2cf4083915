#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "core/eval/metrics.h"

namespace isogloss {

/// What a model made of one held-out recording.
struct Outcome {
  std::size_t speaker = 0;
  std::size_t truth = 0;
  std::size_t predicted = 0;
};

struct Evaluation {
  Confusion confusion;
  Scores scores;
  /// The ends of each score's 95% interval, from resampling whole speakers within each class.
  Scores low;
  Scores high;
  /// The scores of always answering with the commonest class.
  Scores majority;
  std::size_t speakers = 0;
  /// How often labels permuted across speakers reach this balanced accuracy.
  double p_value = 1;

  bool better_than_chance() const { return p_value < 0.05; }
};

Evaluation evaluate(std::span<const Outcome> outcomes, std::size_t classes, std::uint32_t seed);

/// One plain sentence on whether the model is better than chance.
std::string chance_verdict(const Evaluation& evaluation);

}  // namespace isogloss
