#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace isogloss {

struct CurveScores {
  double loss = 0;
  double accuracy = 0;
  double macro_f1 = 0;
  std::vector<double> class_f1;
};

/// The state of training after an epoch.
struct CurvePoint {
  /// From 0.
  std::size_t fold = 0;
  double epoch = 0;
  CurveScores training;
  std::optional<CurveScores> validation;
};

}  // namespace isogloss
