#pragma once

// What lets one kernel be written once, and compiled for each kind of processor. It needs no libtorch.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include "core/ml/runtime/index.h"
#include "core/ml/runtime/instructions.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace isogloss::ml {

using Bfloat16Bits = std::uint16_t;

inline float widen(float value) { return value; }
inline float widen(Bfloat16Bits bits) { return std::bit_cast<float>(static_cast<std::uint32_t>(bits) << 16U); }

/// Rounds to the nearest.
template <class T>
T narrow(float value) {
  if constexpr (std::is_same_v<T, float>) {
    return value;
  } else {
    return static_cast<T>((std::bit_cast<std::uint32_t>(value) + 0x8000U) >> 16U);
  }
}

/// Calls `work(0)` to `work(count - 1)` as vector code, so no call may depend on another.
inline void each_lane(Index count, const auto& work) {
#pragma omp simd
  for (Index lane = 0; lane < count; ++lane) work(lane);
}

/// Calls `work(0)` to `work(Count - 1)` with no loop, so that what they index can stay in registers.
template <std::size_t Count>
void unrolled(const auto& work) {
  [&]<std::size_t... Step>(std::index_sequence<Step...>) {
    (work(std::integral_constant<std::size_t, Step>()), ...);
  }(std::make_index_sequence<Count>());
}

/// Zeros at first, and aligned for any vector instruction.
template <class T>
class Buffer {
 public:
  explicit Buffer(Index size = 0) : values_(new(kAlignment) T[static_cast<std::size_t>(size)]()) {}
  T* at(Index index = 0) const { return values_.get() + index; }

 private:
  static constexpr std::align_val_t kAlignment{64};
  struct Release {
    void operator()(T* values) const { ::operator delete[](values, kAlignment); }
  };
  std::unique_ptr<T, Release> values_;
};

/// A kind of processor, and the number format of activations on it. `run` compiles its work for that processor.
template <class T, int Lanes>
struct Cpu {
  using Element = T;
  using Vector [[gnu::vector_size(Lanes * sizeof(float))]] = float;
  static constexpr int kLanes = Lanes;
  /// How many elements share the four bytes of a lane.
  static constexpr Index kPacked = 4 / sizeof(T);
};

template <class Vector>
void load(const float* from, Vector& values) {
  std::memcpy(&values, from, sizeof values);
}

template <class Vector>
void store(const Vector& values, float* to) {
  std::memcpy(to, &values, sizeof values);
}

/// Adds the entry at `left` times each entry of `right` to `sums`.
template <class Vector>
void multiply_add(const float* left, const Vector& right, Vector& sums) {
  sums += *left * right;
}

struct AnyCpu : Cpu<float, 4> {
  using InFloat32 = AnyCpu;
  [[gnu::flatten, gnu::noinline]] static void run(auto work) { work(); }
};

#ifdef __x86_64__
struct Avx2 : Cpu<float, 8> {
  using InFloat32 = Avx2;
  [[gnu::flatten, gnu::noinline, gnu::target("avx2,fma")]] static void run(auto work) { work(); }
};

struct Avx512 : Cpu<float, 16> {
  using InFloat32 = Avx512;
  [[gnu::flatten, gnu::noinline, gnu::target("avx512bw,avx512dq,avx512vl,fma")]] static void run(auto work) { work(); }
};

#define ISOGLOSS_WITH_BFLOAT16 gnu::target("avx512bw,avx512dq,avx512vl,avx512bf16,fma")
struct Avx512Bfloat16 : Cpu<Bfloat16Bits, 16> {
  using InFloat32 = Avx512;
  [[gnu::flatten, gnu::noinline, ISOGLOSS_WITH_BFLOAT16]] static void run(auto work) { work(); }
};

[[ISOGLOSS_WITH_BFLOAT16]] inline void load(const Bfloat16Bits* from, __m512& values) {
  constexpr __mmask16 kAll = 0xFFFF;  // GCC 12 warns of its own unmasked forms.
  const __m512i wide = _mm512_maskz_cvtepu16_epi32(kAll, _mm256_loadu_epi16(from));
  values = _mm512_castsi512_ps(_mm512_maskz_slli_epi32(kAll, wide, 16));
}

[[ISOGLOSS_WITH_BFLOAT16]] inline void store(const __m512& values, Bfloat16Bits* to) {
  _mm256_storeu_epi16(to, reinterpret_cast<__m256i>(_mm512_cvtneps_pbh(values)));
}

[[ISOGLOSS_WITH_BFLOAT16]] inline void multiply_add(const Bfloat16Bits* left, const __m512& right, __m512& sums) {
  float pair = 0;
  std::memcpy(&pair, left, sizeof pair);
  sums = _mm512_dpbf16_ps(sums, reinterpret_cast<__m512bh>(right), reinterpret_cast<__m512bh>(_mm512_set1_ps(pair)));
}
#endif

/// Calls `work` with the best of the above. Only a processor that has bfloat16 may be given it.
void with_cpu([[maybe_unused]] bool is_bfloat16, const auto& work) {
#ifdef __x86_64__
  if (is_bfloat16) return work(Avx512Bfloat16{});
  const Instructions best = usable_instructions();
  if (best >= Instructions::Avx512) return work(Avx512{});
  if (best == Instructions::Avx2) return work(Avx2{});
#endif
  work(AnyCpu{});
}

}  // namespace isogloss::ml
