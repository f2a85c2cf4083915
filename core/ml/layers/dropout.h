#pragma once

#include "core/ml/runtime/compute.h"

namespace isogloss::ml {

/// As libtorch's. On the CPU it keeps no mask, but draws the same one again for the gradient.
Tensor drop_out(const Tensor& input, double chance, bool is_training);

}  // namespace isogloss::ml
