#pragma once

#include <cstdint>
#include <string>

#include "core/base/files.h"

namespace isogloss::ml {

/// Each includes those before it.
enum class Instructions : std::uint8_t { Any, Avx2, Avx512, Avx512Bfloat16 };

/// The processor's best, unless the variable that holds libtorch's products to older ones is set.
inline Instructions usable_instructions() {
#ifdef __x86_64__
  const std::string limit = environment("ONEDNN_MAX_CPU_ISA").value_or("");
  const auto has = [](auto support) { return static_cast<bool>(support); };
  if (limit == "SSE41" || !has(__builtin_cpu_supports("avx2")) || !has(__builtin_cpu_supports("fma"))) {
    return Instructions::Any;
  }
  if (limit.starts_with("AVX2") || !has(__builtin_cpu_supports("avx512bw"))) return Instructions::Avx2;
  return has(__builtin_cpu_supports("avx512bf16")) ? Instructions::Avx512Bfloat16 : Instructions::Avx512;
#else
  return Instructions::Any;
#endif
}

}  // namespace isogloss::ml
