#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "core/ml/layers/lookahead.h"
#include "core/ml/layers/simd.h"

namespace isogloss::ml {

using Offsets = std::vector<Index>;

/// The offsets of a grid's cells, row by row.
inline Offsets grid_offsets(Index rows, Index row_step, Index columns = 1, Index column_step = 0) {
  Offsets offsets;
  offsets.reserve(static_cast<std::size_t>(rows * columns));
  for (Index row = 0; row < rows; ++row) {
    for (Index column = 0; column < columns; ++column) offsets.push_back(row * row_step + column * column_step);
  }
  return offsets;
}

inline std::span<const Index> first_of(const Offsets& offsets, Index count) {
  return std::span(offsets).first(static_cast<std::size_t>(count));
}

/// A matrix product whose left factor is read through two tables, so that an image's patches need no copying.
/// In bfloat16, each entry of both factors is a pair of numbers, and entries multiply as a dot product.
template <class T>
struct Product {
  /// The entry (r, k) is at `left[rows[r] + depth[k]]`.
  const T* left = nullptr;
  std::span<const Index> rows;
  std::span<const Index> depth;
  const T* right = nullptr;
  /// Of `right` and the result. A multiple of 32.
  Index columns = 0;
  /// Each group of columns has its own left factor, `group_step` after the last. Groups of 16 must come in fours.
  Index groups = 1;
  Index group_step = 0;
};

enum class Result : std::uint8_t { Replace, Add };

/// The part of the result that fits in registers. With `VectorsAreGroups`, each vector is a group of its own.
template <class Cpu, Result Kind, std::size_t Rows, std::size_t Vectors, bool VectorsAreGroups, class Out>
void multiply_tile(const Product<typename Cpu::Element>& product, std::size_t first_row, Index column, Out* result,
                   const char* wanted) {
  std::array<const typename Cpu::Element*, Rows> left{};
  std::array<Out*, Rows> out{};
  std::array<std::array<typename Cpu::Vector, Vectors>, Rows> sums{};
  unrolled<Rows>([&](std::size_t r) {
    const std::size_t row = std::min(first_row + r, product.rows.size() - 1);  // A short tile repeats its last row.
    left[r] = product.left + product.rows[row];
    out[r] = result + dim(row) * product.columns + column;
    if (Kind == Result::Add) unrolled<Vectors>([&](std::size_t v) { load(out[r] + v * Cpu::kLanes, sums[r][v]); });
  });
  const float* right = reinterpret_cast<const float*>(product.right) + column;
  for (const Index offset : product.depth) {
    std::array<typename Cpu::Vector, Vectors> factors{};
    unrolled<Vectors>([&](std::size_t v) { load(right + v * Cpu::kLanes, factors[v]); });
    unrolled<Rows>([&](std::size_t r) {
      unrolled<Vectors>([&](std::size_t v) {
        multiply_add(left[r] + offset + (VectorsAreGroups ? dim(v) * product.group_step : 0), factors[v], sums[r][v]);
      });
    });
    right += product.columns;
    __builtin_prefetch(wanted, 0, 2);
    wanted += Lookahead::kLine;
  }
  unrolled<Rows>(
      [&](std::size_t r) { unrolled<Vectors>([&](std::size_t v) { store(sums[r][v], out[r] + v * Cpu::kLanes); }); });
}

template <class Cpu, Result Kind = Result::Replace, class Out>
void multiply(const Product<typename Cpu::Element>& product, Out* result) {
  const Index group_size = product.columns / product.groups;
  const auto in_tiles = [&]<std::size_t Rows, std::size_t Vectors, bool VectorsAreGroups = false>() {
    Cpu::run([product, result, group_size, &lookahead = Lookahead::of_this_thread()] {
      for (Index column = 0; column < product.columns; column += Index{Vectors} * Cpu::kLanes) {
        Product part = product;
        part.left += column / group_size * product.group_step;
        for (std::size_t row = 0; row < product.rows.size(); row += Rows) {
          multiply_tile<Cpu, Kind, Rows, Vectors, VectorsAreGroups>(
              part, row, column, result, lookahead.take(std::ssize(product.depth), product.right));
        }
      }
    });
  };
  if constexpr (Cpu::kLanes < 16) {
    in_tiles.template operator()<6, 2>();
  } else if (group_size % 64 == 0) {
    in_tiles.template operator()<6, 4>();
  } else if (group_size % 32 == 0) {
    in_tiles.template operator()<9, 2>();
  } else {
    in_tiles.template operator()<6, 4, true>();
  }
}

/// Makes a factor's entries: in bfloat16, each of `count` values is paired with the one that is `distance` further.
template <class Cpu, class T>
const T* as_entries(const T* values, Index count, Index distance, T* pairs) {
  if constexpr (Cpu::kPacked == 1) return values;
  Cpu::run([=] {
    each_lane(count, [&](Index i) {
      pairs[2 * i] = values[i];
      pairs[2 * i + 1] = values[i + distance];
    });
  });
  return pairs;
}

}  // namespace isogloss::ml
