#pragma once

#include <cstddef>
#include <vector>

namespace isogloss {

/// `confusion[i][j]` counts class i taken for class j.
using Confusion = std::vector<std::vector<std::size_t>>;

Confusion empty_confusion(std::size_t classes);

/// Zero where undefined, as in scikit-learn.
struct ClassScores {
  double precision = 0;
  double recall = 0;
  double f1 = 0;
  std::size_t support = 0;
};

struct Scores {
  double accuracy = 0;
  /// The mean recall of the classes that occur.
  double balanced_accuracy = 0;
  /// The mean F1 of the classes that occur or are predicted.
  double macro_f1 = 0;
  /// Means over the classes, weighted by their support.
  double weighted_precision = 0;
  double weighted_recall = 0;
  double weighted_f1 = 0;
  std::vector<ClassScores> classes;
};

Scores score_confusion(const Confusion& confusion);

/// The share of class `truth` that was taken for `predicted`.
double row_share(const Confusion& confusion, std::size_t truth, std::size_t predicted);

/// The confusions of a model that always answers with the commonest class.
Confusion majority_confusion(const Confusion& confusion);

}  // namespace isogloss
