#include "core/ml/layers/element_kernels.h"

#include <cmath>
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

void adadelta_step(Index count, float learning_rate, const float* gradients, float* gradient_squares,
                   float* move_squares, float* parameters) {
  with_cpu(false, [&]<class Cpu>(Cpu) {
    Cpu::run([=] {
      each_lane(count, [&](Index i) {
        gradient_squares[i] += (1 - kAdadeltaMemory) * (gradients[i] * gradients[i] - gradient_squares[i]);
        const float move =
            gradients[i] * std::sqrt((move_squares[i] + kAdadeltaEpsilon) / (gradient_squares[i] + kAdadeltaEpsilon));
        move_squares[i] += (1 - kAdadeltaMemory) * (move * move - move_squares[i]);
        parameters[i] -= learning_rate * move;
      });
    });
  });
}

}  // namespace isogloss::ml
