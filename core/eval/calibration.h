#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace isogloss {

/// A model's score for each class, and the true class.
struct ScoredCase {
  std::vector<float> scores;
  std::size_t truth = 0;
};

/// The first of the highest.
std::size_t best_class(std::span<const float> scores);

std::vector<float> softmax(std::span<const float> scores, double temperature = 1);

/// The temperature at which the best class's probability best tells how often it is right. 1 for no cases.
double fit_temperature(std::span<const ScoredCase> held_out);

/// The mean gap between the best class's probability and how often it is right, in ten bins of equal width.
double calibration_error(std::span<const ScoredCase> probabilities);

}  // namespace isogloss
