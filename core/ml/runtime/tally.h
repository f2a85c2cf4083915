#pragma once

#include "core/eval/metrics.h"
#include "core/ml/runtime/compute.h"

namespace isogloss::ml {

/// Throws advice if `loss` is not a finite number.
void require_finite(double loss);

/// How many rows of `logits` are highest for each class.
std::vector<std::size_t> count_votes(const Tensor& logits);

/// Gathers an epoch's losses and verdicts into a point on the curves.
class Tally {
 public:
  explicit Tally(std::size_t classes) : confusion_(empty_confusion(classes)) {}

  void add_loss(double mean_loss, std::int64_t count);
  void add_verdict(std::size_t truth, std::size_t predicted) { ++confusion_[truth][predicted]; }
  /// `logits` has one row for each of `labels`.
  void add_verdicts(const Tensor& logits, const Tensor& labels);

  CurveScores scores() const;

 private:
  Confusion confusion_;
  double loss_sum_ = 0;
  double loss_count_ = 0;
};

}  // namespace isogloss::ml
