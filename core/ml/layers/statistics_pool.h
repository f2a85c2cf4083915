#pragma once

#include "core/ml/runtime/compute.h"

namespace isogloss::ml {

/// From recordings × frames × channels to each channel's mean over time, then each one's deviation, in float32.
Tensor pool_statistics(const Tensor& frames);

}  // namespace isogloss::ml
