#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "core/base/monitor.h"

namespace isogloss {

/// How many threads `parallel_for` uses for so many items.
std::size_t threads_for(std::size_t count);

/// Calls `work` for every index below `count` on all cores, reporting progress. Rethrows the first failure.
void parallel_for(std::size_t count, const Monitor& monitor, const std::string& stage,
                  const std::function<void(std::size_t)>& work);

}  // namespace isogloss
