#pragma once

// Which of many things, such as words, tell two groups of speakers apart.

#include <functional>

#include "core/base/matrix.h"
#include "core/base/monitor.h"

namespace isogloss {

/// What some of the speakers made of one thing.
struct Sayings {
  std::vector<std::size_t> speakers;
  /// A row for each of them.
  Matrix vectors;
};

struct Separation {
  /// How often a held-out speaker of the second group scores above one of the first: 0.5 by chance, and at most 1.
  double area = 0.5;
  /// How often, with the groups shuffled across speakers, the best of all the things does as well. So it allows for
  /// their number (Westfall and Young).
  double p_value = 1;
};

/// Each speaker is scored by a ridge regression on all the others. `groups` has a 0 or a 1 for each speaker.
std::vector<Separation> separate_groups(std::span<const std::size_t> groups, std::size_t things,
                                        const std::function<Sayings(std::size_t)>& sayings_of, std::uint32_t seed,
                                        const Monitor& monitor);

}  // namespace isogloss
