#pragma once

// Loops that treat each value alone, and take one pass where libtorch takes several.

#include <cstdint>

#include "core/ml/runtime/index.h"

namespace isogloss::ml {

struct DropPattern {
  double chance = 0;
  std::uint32_t seed = 0;
};

/// Zeroes the pattern's values among those from `first` to `end`, and scales the others to make up for them.
void drop_values(DropPattern pattern, bool is_bfloat16, const void* from, void* to, Index first, Index end);

/// Keras's constants.
constexpr float kAdadeltaMemory = 0.95F;
constexpr float kAdadeltaEpsilon = 1e-7F;

void adadelta_step(Index count, float learning_rate, const float* gradients, float* gradient_squares,
                   float* move_squares, float* parameters);

}  // namespace isogloss::ml
