#pragma once

#include "core/eval/metrics.h"

namespace isogloss {

/// An order of the classes in which those that are taken for each other stand together.
std::vector<std::size_t> order_by_similarity(const Confusion& confusion);

}  // namespace isogloss
