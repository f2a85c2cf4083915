#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace isogloss {

/// Floats in row-major order. Features have one row a frame.
class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t rows, std::size_t columns) : columns_(columns), values_(rows * columns) {}

  std::size_t rows() const { return columns_ == 0 ? 0 : values_.size() / columns_; }
  std::size_t columns() const { return columns_; }
  bool empty() const { return values_.empty(); }

  std::span<float> values() { return values_; }
  std::span<const float> values() const { return values_; }
  std::span<float> row(std::size_t index) { return values().subspan(index * columns_, columns_); }
  std::span<const float> row(std::size_t index) const { return values().subspan(index * columns_, columns_); }

  /// Adds a row of zeros and returns it.
  std::span<float> add_row() {
    values_.resize(values_.size() + columns_);
    return row(rows() - 1);
  }

  Matrix transposed() const {
    const std::size_t row_count = rows();
    Matrix result(columns_, row_count);
    for (std::size_t r = 0; r < row_count; ++r) {
      for (std::size_t c = 0; c < columns_; ++c) result.values_[c * row_count + r] = values_[r * columns_ + c];
    }
    return result;
  }

  bool operator==(const Matrix&) const = default;

 private:
  std::size_t columns_ = 0;
  std::vector<float> values_;
};

}  // namespace isogloss
