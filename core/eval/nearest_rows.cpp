#include "core/eval/nearest_rows.h"

#include <Eigen/Core>

namespace isogloss {

CaseIndices nearest_training_rows(const Matrix& rows, const Fold& fold) {
  const Eigen::Map<const Eigen::MatrixXf> points(rows.values().data(), static_cast<Eigen::Index>(rows.columns()),
                                                 static_cast<Eigen::Index>(rows.rows()));
  const Eigen::MatrixXf training = points(Eigen::all, fold.training);
  const Eigen::VectorXf mean = training.rowwise().mean();
  const Eigen::RowVectorXf weights =
      ((training.colwise() - mean).array().square().rowwise().mean() + 1e-6F).inverse().transpose();
  CaseIndices nearest;
  nearest.reserve(fold.test.size());
  for (const std::size_t row : fold.test) {
    Eigen::Index best = 0;
    (weights * (training.colwise() - points.col(static_cast<Eigen::Index>(row))).cwiseAbs2()).minCoeff(&best);
    nearest.push_back(fold.training[static_cast<std::size_t>(best)]);
  }
  return nearest;
}

}  // namespace isogloss
