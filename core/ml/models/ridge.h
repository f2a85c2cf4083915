#pragma once

#include "core/ml/runtime/compute.h"

namespace isogloss::ml {

/// Multiplies cases × columns by the matrix of the cases' similarities.
using Similarity = std::function<Tensor(const Tensor&)>;

struct RidgeFit {
  /// Cases × classes: each case's weight in the fit on all cases.
  Tensor weights;
  /// For each case that is truth, its scores from the inner fold that held it out.
  Tensor held_out_scores;
  std::vector<CurvePoint> curve;
};

/// Kernel ridge regression onto the classes, by conjugate gradients, for all cases and for each inner fold at once.
RidgeFit fit_ridge(const Similarity& similarity, const FitTask& task, std::size_t classes,
                   const std::function<void()>& on_step);

/// scores · scale + bias are log-odds.
struct ScoreScaling {
  double scale = 1;
  Tensor bias;
  double loss = 0;
};

/// A logistic fit. If it `balances`, each class weighs as the square root of its size: rare classes get a fair
/// chance without drowning the common ones.
ScoreScaling fit_score_scaling(const Tensor& scores, const Tensor& labels, bool balances);

}  // namespace isogloss::ml
