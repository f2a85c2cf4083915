#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "core/eval/metrics.h"

namespace isogloss {

/// What a model made of one held-out recording or speaker, or of `count` chunks.
struct Outcome {
  std::size_t speaker = 0;
  std::size_t truth = 0;
  std::size_t predicted = 0;
  std::size_t count = 1;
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

/// The second model's score less the first's.
struct Difference {
  double value = 0;
  double low = 0;
  double high = 0;
  /// Two-sided, from a permutation test.
  double p_value = 1;
};

/// The models must have been tested on the same recordings. The interval resamples the same speakers for both.
Difference paired_difference(std::span<const Outcome> first, std::span<const Outcome> second, std::size_t classes,
                             double Scores::* score, std::uint32_t seed);

/// "p = 0.031" or "p < 0.001".
std::string describe_p_value(double p_value);

/// One plain sentence on whether the model is better than chance.
std::string chance_verdict(const Evaluation& evaluation);

}  // namespace isogloss
