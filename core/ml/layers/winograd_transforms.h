#pragma once

// Toom–Cook's way to multiply polynomials, as Lavin and Gray (2016) apply it to convolutions. A line of filter taps is
// evaluated at 0, at some pairs ±p and at infinity, and needs just one multiplication at each of those points.

#include <array>

#include "core/ml/layers/simd.h"

namespace isogloss::ml {

/// 2×2 pixels from 3×3 filters, in 16 multiplications for 36.
struct FourPoints {
  static constexpr std::size_t kTaps = 3;
  static constexpr bool kSuitsBfloat16 = true;
  static constexpr std::array kPairs{1.0F};
  /// What `of_inputs` leaves undivided at each point.
  static constexpr std::array kDivisors{1.0F, 2.0F, 2.0F, 1.0F};

  static auto of_inputs(const auto& d) { return std::array{d[0] - d[2], d[2] + d[1], d[2] - d[1], d[3] - d[1]}; }
};

/// 4×4 pixels from 5×5 filters, in 64 multiplications for 400. It magnifies rounding errors a hundredfold.
struct EightPoints {
  static constexpr std::size_t kTaps = 5;
  static constexpr bool kSuitsBfloat16 = false;
  static constexpr std::array kPairs{1.0F, 2.0F, 0.5F};
  static constexpr std::array kDivisors{1.0F, -4.5F, -4.5F, 90.0F, 90.0F, 1.40625F, 1.40625F, 1.0F};

  static auto of_inputs(const auto& d) {
    const auto sums = [&](std::size_t i) {
      return std::array{d[i + 4] - 4.25F * d[i + 2] + d[i], d[i + 4] - 1.25F * d[i + 2] + 0.25F * d[i],
                        d[i + 4] - 5.0F * d[i + 2] + 4.0F * d[i]};
    };
    const auto odd = sums(1);
    const auto even = sums(2);
    return std::array{d[0] - d[6] + 5.25F * (d[4] - d[2]),
                      even[0] + odd[0],
                      even[0] - odd[0],
                      even[1] + 2.0F * odd[1],
                      even[1] - 2.0F * odd[1],
                      even[2] + 0.5F * odd[2],
                      even[2] - 0.5F * odd[2],
                      d[7] - d[1] + 5.25F * (d[3] - d[5])};
  }
};

constexpr float power_of(float base, std::size_t exponent) {
  return exponent == 0 ? 1 : base * power_of(base, exponent - 1);
}

/// The polynomial with these coefficients, at each point.
template <class Points, class Value, std::size_t Count>
auto evaluate(const std::array<Value, Count>& coefficients) {
  std::array<Value, Points::kDivisors.size()> values{coefficients.front()};
  values.back() = coefficients.back();
  unrolled<Points::kPairs.size()>([&](auto pair) {
    std::array parts{coefficients[0], Points::kPairs[pair] * coefficients[1]};
    unrolled<Count - 2>([&](auto k) {
      constexpr float kPower = power_of(Points::kPairs[decltype(pair)::value], decltype(k)::value + 2);
      parts[k % 2] += kPower * coefficients[k + 2];
    });
    values[2 * pair + 1] = parts[0] + parts[1];
    values[2 * pair + 2] = parts[0] - parts[1];
  });
  return values;
}

/// The transpose of `evaluate`.
template <class Points, std::size_t Count, class Value, std::size_t Size>
auto gather(const std::array<Value, Size>& values) {
  std::array<Value, Count> sums{};
  unrolled<Points::kPairs.size()>([&](auto pair) {
    const std::array parts{values[2 * pair + 1] + values[2 * pair + 2], values[2 * pair + 1] - values[2 * pair + 2]};
    unrolled<Count>([&](auto k) {
      constexpr float kPower = power_of(Points::kPairs[decltype(pair)::value], decltype(k)::value);
      sums[k] = pair == 0 ? kPower * parts[k % 2] : sums[k] + kPower * parts[k % 2];
    });
  });
  sums.front() += values.front();
  sums.back() += values.back();
  return sums;
}

/// Applies `line` along the rows of a square that is `Size` wide, and then down the columns of the result.
/// `read` and `write` take a cell's row and column.
template <std::size_t Size>
void transform_square(const auto& read, const auto& line, const auto& write) {
  using Value = decltype(read(0, 0));
  constexpr std::size_t kNewSize = std::tuple_size_v<decltype(line(std::array<Value, Size>{}))>;
  std::array<std::array<Value, Size>, kNewSize> columns{};
  unrolled<Size>([&](std::size_t y) {
    std::array<Value, Size> row{};
    unrolled<Size>([&](std::size_t x) { row[x] = read(dim(y), dim(x)); });
    const auto changed = line(row);
    unrolled<kNewSize>([&](std::size_t x) { columns[x][y] = changed[x]; });
  });
  unrolled<kNewSize>([&](std::size_t x) {
    const auto changed = line(columns[x]);
    unrolled<kNewSize>([&](std::size_t y) { write(dim(y), dim(x), changed[y]); });
  });
}

}  // namespace isogloss::ml
