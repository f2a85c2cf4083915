#include "core/ml/layers/element_kernels.h"

#include <limits>

#include "core/ml/layers/simd.h"

namespace isogloss::ml {
namespace {

/// MurmurHash3's last step, after which neighbouring numbers look unrelated.
std::uint32_t scramble(std::uint32_t bits) {
  bits = (bits ^ (bits >> 16U)) * 0x85EBCA6BU;
  bits = (bits ^ (bits >> 13U)) * 0xC2B2AE35U;
  return bits ^ (bits >> 16U);
}

}  // namespace

void drop_values(DropPattern pattern, bool is_bfloat16, const void* from, void* to, Index first, Index end) {
  const auto threshold = static_cast<std::uint32_t>(pattern.chance * std::numeric_limits<std::uint32_t>::max());
  const auto scale = static_cast<float>(1 / (1 - pattern.chance));
  with_cpu(is_bfloat16, [&]<class Cpu>(Cpu) {
    using T = typename Cpu::Element;
    Cpu::run([=, in = static_cast<const T*>(from) + first, out = static_cast<T*>(to) + first] {
      each_lane(end - first, [&](Index i) {
        const std::uint32_t draw = scramble(scramble(static_cast<std::uint32_t>(first + i)) ^ pattern.seed);
        out[i] = narrow<T>(widen(in[i]) * (draw < threshold ? 0 : scale));
      });
    });
  });
}

void add_moments(bool is_bfloat16, const void* values, Index frames, Index channels, float* sums) {
  with_cpu(is_bfloat16, [&]<class Cpu>(Cpu) {
    Cpu::run([=, from = static_cast<const typename Cpu::Element*>(values)] {
      for (Index frame = 0; frame < frames; ++frame) {
        each_lane(channels, [&](Index c) {
          const float value = widen(from[frame * channels + c]);
          sums[c] += value;
          sums[channels + c] += value * value;
        });
      }
    });
  });
}

}  // namespace isogloss::ml
