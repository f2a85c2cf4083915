#pragma once

#include <cstddef>
#include <cstdint>

namespace isogloss::ml {

/// libtorch counts with signed integers, and so do the kernels.
using Index = std::int64_t;

inline Index dim(std::size_t size) { return static_cast<Index>(size); }

}  // namespace isogloss::ml
