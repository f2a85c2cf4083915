#pragma once

// A transformer's products in small integers, of which a processor multiplies two or four in the time of one float.
// Each row is scaled by itself, so a result does not depend on how the rows are shared among threads.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace isogloss::ml {

enum class DotInstructions : std::uint8_t { Avx2, AvxVnni, Avx512Vnni };

/// The fastest here. None leaves the products to libtorch: without AVX2, or with AMX, whose bfloat16 does more at once.
std::optional<DotInstructions> best_dot_instructions();

struct IntegerFormat {
  DotInstructions instructions = DotInstructions::Avx2;
  bool prefers_int8 = false;

  /// Otherwise it is 16 bits, which are more exact than bfloat16.
  bool is_int8() const { return prefers_int8 && instructions != DotInstructions::Avx2; }
};

/// The rows may overlap, as those that a convolution sees do.
struct FloatRows {
  float* first = nullptr;
  std::size_t count = 0;
  std::size_t size = 0;
  std::size_t stride = size;

  float* operator[](std::size_t row) const { return first + row * stride; }
  /// At most `length` of them.
  FloatRows rows(std::size_t top, std::size_t length) const {
    return {(*this)[top], std::min(length, count - top), size, stride};
  }
  FloatRows columns(std::size_t left, std::size_t width) const { return {first + left, count, width, stride}; }
};

/// A dense layer, laid out in the order in which its product reads it.
struct PackedLayer {
  /// Four bytes of weights for each of 16 outputs.
  struct alignas(64) Line {
    std::array<std::int32_t, 16> words;
  };

  IntegerFormat format;
  std::size_t outputs = 0;
  /// All the lines of the first 16 outputs, then those of the next.
  std::vector<Line> lines;
  /// For each output: what one unit of its weights is worth, and the sum of their units.
  std::vector<float> steps;
  std::vector<float> sums;
  std::vector<float> bias;
};

/// `weights` has a row for each output.
PackedLayer pack_layer(FloatRows weights, const float* bias, IntegerFormat format);

/// Writes on to the next multiple of 16 columns, as the two below also do.
void apply_layer(const PackedLayer& layer, FloatRows input, FloatRows output);

/// Two layers with GELU between them. The wide values never leave the cache.
void apply_feed_forward(const PackedLayer& widen, const PackedLayer& narrow, FloatRows input, FloatRows output);

/// One head of attention, a few queries at a time.
void attend(IntegerFormat format, FloatRows queries, FloatRows keys, FloatRows values, FloatRows output);

}  // namespace isogloss::ml
