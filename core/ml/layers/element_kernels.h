#pragma once

// Loops that take one pass where libtorch takes several.

#include <cstdint>

#include "core/ml/runtime/index.h"

namespace isogloss::ml {

struct DropPattern {
  double chance = 0;
  std::uint32_t seed = 0;
};

/// Zeroes the pattern's values among those from `first` to `end`, and scales the others to make up for them.
void drop_values(DropPattern pattern, bool is_bfloat16, const void* from, void* to, Index first, Index end);

/// Adds each channel's values, and then their squares, to `sums`.
void add_moments(bool is_bfloat16, const void* values, Index frames, Index channels, float* sums);

}  // namespace isogloss::ml
