#include "core/eval/calibration.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace isogloss {

std::size_t best_class(std::span<const float> scores) {
  return static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin());
}

std::vector<float> softmax(std::span<const float> scores, double temperature) {
  const float highest = std::ranges::max(scores);
  std::vector<float> probabilities;
  float sum = 0;
  for (const float score : scores) {
    sum += probabilities.emplace_back(std::exp((score - highest) / static_cast<float>(temperature)));
  }
  for (float& probability : probabilities) probability /= sum;
  return probabilities;
}

double fit_temperature(std::span<const ScoredCase> held_out) {
  if (held_out.empty()) return 1;
  // Platt's soft targets: a few cases, all right, must not make the model certain.
  const double doubt = 1 / static_cast<double>(held_out.size() + 2);
  const auto loss_at = [&](double log_temperature) {
    double loss = 0;
    for (const ScoredCase& item : held_out) {
      const std::size_t best = best_class(item.scores);
      const double confidence = std::min<double>(softmax(item.scores, std::exp(log_temperature))[best], 1 - 1e-6);
      const double target = best == item.truth ? 1 - doubt : doubt;
      loss -= target * std::log(confidence) + (1 - target) * std::log(1 - confidence);
    }
    return loss;
  };
  double best = 0;
  for (const double step : {0.5, 0.05, 0.005}) {
    const double centre = best;
    double least = std::numeric_limits<double>::infinity();
    for (int offset = -12; offset <= 12; ++offset) {
      const double loss = loss_at(centre + offset * step);
      if (loss >= least) continue;
      least = loss;
      best = centre + offset * step;
    }
  }
  return std::exp(best);
}

double calibration_error(std::span<const ScoredCase> probabilities) {
  std::array<double, 10> overconfidence{};
  for (const ScoredCase& item : probabilities) {
    const std::size_t best = best_class(item.scores);
    const double confidence = item.scores[best];
    const auto bin = std::min(static_cast<std::size_t>(confidence * overconfidence.size()), overconfidence.size() - 1);
    overconfidence.at(bin) += confidence - (best == item.truth ? 1 : 0);
  }
  double gap = 0;
  for (const double bin : overconfidence) gap += std::abs(bin);
  return gap / static_cast<double>(probabilities.size());
}

}  // namespace isogloss
