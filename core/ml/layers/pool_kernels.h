#pragma once

// The inner loops of NormReluPool. Each call handles one image, stored with its channels last.

#include <cstdint>

namespace isogloss::ml {

struct PoolShape {
  std::int64_t height = 0;
  std::int64_t width = 0;
  std::int64_t channels = 0;
  std::int64_t padding = 0;
  bool is_bfloat16 = false;

  std::int64_t pooled_height() const { return height / 2 + padding; }
  std::int64_t pooled_width() const { return width / 2 + padding; }
};

/// One value a channel in each.
struct ChannelPair {
  float* first = nullptr;
  float* second = nullptr;
};

/// For each 2×2 window, the input that will come out on top, and its place in the window.
struct Winners {
  void* values = nullptr;
  std::uint8_t* places = nullptr;
};

/// Finds the highest input of each window, or the lowest where `signs` is -1. Adds all inputs and their squares to
/// `sums`.
void find_winners(const PoolShape& shape, const void* input, const float* signs, Winners winners, ChannelPair sums);

/// output = max(0, winner · scale + shift)
void rectify_winners(const PoolShape& shape, Winners winners, ChannelPair scale_and_shift, void* output);

/// Where the output was above zero, adds its gradient, and its gradient times the winner, to `sums`.
void sum_gradients(const PoolShape& shape, Winners winners, ChannelPair scale_and_shift, const void* output_gradient,
                   ChannelPair sums);

/// input gradient = input · slope + offset, plus scale · output gradient at each winner that was above zero
void spread_gradients(const PoolShape& shape, const void* input, Winners winners, ChannelPair scale_and_shift,
                      const void* output_gradient, ChannelPair slope_and_offset, void* input_gradient);

}  // namespace isogloss::ml
