#pragma once

// The passes of `conv_block` over a batch. Images are stored with their channels last, and each pass takes a few rows
// of one image from the convolution to the pooling while they are in the processor's cache.

#include <cstdint>
#include <vector>

#include "core/ml/runtime/index.h"

namespace isogloss::ml {

struct ConvShape {
  Index height = 0;
  Index width = 0;
  Index inputs = 0;
  Index outputs = 0;
  Index filter_height = 1;
  Index filter_width = 1;
  Index groups = 1;
  Index row_padding = 0;
  Index column_padding = 0;
  Index row_stride = 1;
  Index row_dilation = 1;

  Index reach() const { return row_dilation * (filter_height - 1) + 1; }
  Index map_height() const { return (height + 2 * row_padding - reach()) / row_stride + 1; }
  Index map_width() const { return width + 2 * column_padding - filter_width + 1; }
  Index filter_size() const { return filter_height * filter_width * inputs / groups; }
};

/// Whether the kernels take this shape.
bool can_convolve(const ConvShape& shape, bool needs_input_gradient);

/// One convolution of a block.
struct BranchData {
  ConvShape shape;
  const void* input = nullptr;
  /// Outputs × height × width × a group's inputs.
  const float* filters = nullptr;
  /// Room for its results. Without it, each pass computes them again.
  void* maps = nullptr;
  /// Room for the value that comes out on top in each window. Without pooling, it is the same as `maps`.
  void* winners = nullptr;
  void* input_gradient = nullptr;
  /// Height × width × a group's inputs × outputs: the sum over the images of one call.
  float* filter_gradient = nullptr;
};

enum class Pooling : std::uint8_t { None, TwoByTwo, TwoByTwoPadded };

inline Index pooled_size(Index size, Pooling pooling) {
  return pooling == Pooling::None ? size : size / 2 + (pooling == Pooling::TwoByTwoPadded ? 1 : 0);
}

/// output = max(0, the highest in each window of: shift + the sum of each branch's scale · map)
struct BlockData {
  /// One or two, whose maps have one size.
  std::vector<BranchData> branches;
  Pooling pooling = Pooling::None;
  bool is_bfloat16 = false;
  /// Whether an earlier pass has filled the branches' `maps`.
  bool has_maps = false;
  /// A row of scales for each branch, and a row of shifts.
  const float* affine = nullptr;
  Index first_image = 0;
  Index end_image = 0;
};

/// Fills the branches' `maps`. If there is an `affine`, fills their `winners`. If there are `sums` (branches × 2 ×
/// channels), adds each map's values and squares to them.
void scan_maps(const BlockData& block, double* sums);

/// From the winners.
void activate(const BlockData& block, void* output);

/// Adds the gradient of `affine` to `sums`.
void sum_gradients(const BlockData& block, const void* output_gradient, double* sums);

/// Gives the gradients of filters and inputs. To each map's own it adds map · slope + offset, from `lines`:
/// branches × 2 × channels.
void spread_gradients(const BlockData& block, const void* output_gradient, const float* lines);

}  // namespace isogloss::ml
