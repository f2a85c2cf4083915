#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace isogloss {

/// The value nearest to `share` of the way through the sorted values. There must be at least one.
template <class T>
T quantile_of(std::vector<T> values, double share) {
  const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

}  // namespace isogloss
