#pragma once

#include "core/jobs/training_plan.h"

namespace isogloss {

/// This computer's rate of matrix products. The first call loads libtorch and measures it.
double machine_gflops();

struct Estimate {
  /// From request to result, a download aside.
  double seconds = 0;
  bool needs_download = false;
};

/// Allows for the features that are in the cache. It reads the disk, so keep it off the GUI thread.
Estimate estimate_training(const TrainingPlan& plan, const TrainRequest& request, double gflops);

}  // namespace isogloss
