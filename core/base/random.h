#pragma once

#include <cstddef>
#include <cstdint>
#include <random>

namespace isogloss {

using Random = std::mt19937_64;

/// Each use of randomness has a stream of its own, so that changing one leaves the others as they were.
enum class Stream : std::uint8_t { Cohort, Split, Undersampling, Fit, Bootstrap, Permutation, Demo };

inline Random make_random(std::uint32_t seed, Stream stream, std::size_t index = 0) {
  std::seed_seq sequence{seed, static_cast<std::uint32_t>(stream), static_cast<std::uint32_t>(index)};
  return Random(sequence);
}

/// From 0 to `count` - 1.
inline std::size_t random_index(Random& random, std::size_t count) {
  return std::uniform_int_distribution<std::size_t>(0, count - 1)(random);
}

inline float random_between(Random& random, float low, float high) {
  return std::uniform_real_distribution<float>(low, high)(random);
}

}  // namespace isogloss
