#pragma once

#include "core/ml/runtime/compute.h"

namespace isogloss::ml {

/// Sums over frames, for several layers at once. States are layers × frames × width.
class Moments {
 public:
  void add(const Tensor& states);

  /// As `Encoder::summarise` describes it.
  Tensor summary() const;

  /// For each frame of `states`, how fast (`slopes` · summary) would rise if that frame were given more weight.
  Tensor influence(const Tensor& slopes, const Tensor& states) const;

 private:
  struct Statistics {
    Tensor mean;
    Tensor deviation;
    Tensor correlation;
    /// Of the correlations, shifted to keep the logarithm from magnifying directions that hold only noise.
    Tensor eigenvalues;
    Tensor eigenvectors;
    /// The places of the pairs of channels in a flattened matrix.
    Tensor above_diagonal;
  };

  Statistics statistics() const;

  double count_ = 0;
  Tensor sums_ = torch::zeros({}, torch::kFloat64);
  Tensor squares_ = sums_;
  Tensor products_ = sums_;
};

}  // namespace isogloss::ml
