#include "core/ml/layers/pool_kernels.h"

#include <algorithm>
#include <limits>
#include <vector>

#include "core/ml/layers/simd.h"

namespace isogloss::ml {
namespace {

template <class T>
void find_winners_of(const PoolShape& shape, const T* input, const float* signs, Winners winners, ChannelPair sums) {
  const std::int64_t channels = shape.channels;
  const std::int64_t row_size = shape.pooled_width() * channels;
  // One more window takes the odd column that an unpadded pooling drops.
  std::vector<float> best(static_cast<std::size_t>(row_size + channels));
  std::vector<std::int32_t> best_place(best.size());
  for (std::int64_t row = 0; 2 * row - shape.padding < shape.height; ++row) {
    std::ranges::fill(best, std::numeric_limits<float>::lowest());
    const std::int64_t top = 2 * row - shape.padding;
    for (std::int64_t y = std::max<std::int64_t>(top, 0); y < std::min(top + 2, shape.height); ++y) {
      for (std::int64_t x = 0; x < shape.width; ++x) {
        const T* pixel = input + (y * shape.width + x) * channels;
        const auto place = static_cast<std::int32_t>(2 * (y - top) + (x + shape.padding) % 2);
        float* leader = best.data() + (x + shape.padding) / 2 * channels;
        std::int32_t* leader_place = best_place.data() + (x + shape.padding) / 2 * channels;
#pragma omp simd
        for (std::int64_t c = 0; c < channels; ++c) {
          const float value = widen(pixel[c]);
          sums.first[c] += value;
          sums.second[c] += value * value;
          const float key = value * signs[c];
          const float old_key = leader[c];
          const std::int32_t old_place = leader_place[c];
          leader_place[c] = key > old_key ? place : old_place;
          leader[c] = key > old_key ? key : old_key;
        }
      }
    }
    if (row == shape.pooled_height()) break;
    T* values = static_cast<T*>(winners.values) + row * row_size;
    for (std::int64_t start = 0; start < row_size; start += channels) {
      const float* leader = best.data() + start;
#pragma omp simd
      for (std::int64_t c = 0; c < channels; ++c) values[start + c] = narrow<T>(leader[c] * signs[c]);
    }
    std::transform(best_place.begin(), best_place.begin() + row_size, winners.places + row * row_size,
                   [](std::int32_t place) { return static_cast<std::uint8_t>(place); });
  }
}

template <class T>
void rectify_winners_of(const PoolShape& shape, const T* winners, ChannelPair affine, T* output) {
  const std::int64_t channels = shape.channels;
  for (std::int64_t start = 0; start < shape.pooled_height() * shape.pooled_width() * channels; start += channels) {
#pragma omp simd
    for (std::int64_t c = 0; c < channels; ++c) {
      const float normalised = widen(winners[start + c]) * affine.first[c] + affine.second[c];
      output[start + c] = narrow<T>(normalised < 0 ? 0 : normalised);
    }
  }
}

template <class T>
float open_gradient(T winner, float scale, float shift, T gradient) {
  const float value = widen(gradient);
  return widen(winner) * scale + shift > 0 ? value : 0;
}

template <class T>
void sum_gradients_of(const PoolShape& shape, const T* winners, ChannelPair affine, const T* gradients,
                      ChannelPair sums) {
  const std::int64_t channels = shape.channels;
  for (std::int64_t start = 0; start < shape.pooled_height() * shape.pooled_width() * channels; start += channels) {
#pragma omp simd
    for (std::int64_t c = 0; c < channels; ++c) {
      const float gradient = open_gradient(winners[start + c], affine.first[c], affine.second[c], gradients[start + c]);
      sums.first[c] += gradient;
      sums.second[c] += gradient * widen(winners[start + c]);
    }
  }
}

template <class T>
void spread_gradients_of(const PoolShape& shape, const T* input, Winners winners, ChannelPair affine,
                         const T* gradients, ChannelPair line, T* input_gradient) {
  const std::int64_t channels = shape.channels;
  const T* values = static_cast<const T*>(winners.values);
  for (std::int64_t y = 0; y < shape.height; ++y) {
    for (std::int64_t x = 0; x < shape.width; ++x) {
      const std::int64_t row = (y + shape.padding) / 2;
      const std::int64_t column = (x + shape.padding) / 2;
      const bool is_pooled = row < shape.pooled_height() && column < shape.pooled_width();
      const auto place =
          static_cast<std::int32_t>(is_pooled ? 2 * ((y + shape.padding) % 2) + (x + shape.padding) % 2 : -1);
      const std::int64_t window = is_pooled ? (row * shape.pooled_width() + column) * channels : 0;
      const std::int64_t pixel = (y * shape.width + x) * channels;
#pragma omp simd
      for (std::int64_t c = 0; c < channels; ++c) {
        const float scale = affine.first[c];
        const float direct = scale * open_gradient(values[window + c], scale, affine.second[c], gradients[window + c]);
        const float through_statistics = widen(input[pixel + c]) * line.first[c] + line.second[c];
        input_gradient[pixel + c] = narrow<T>(through_statistics + (winners.places[window + c] == place ? direct : 0));
      }
    }
  }
}

}  // namespace

ISOGLOSS_FOR_EACH_CPU
void find_winners(const PoolShape& shape, const void* input, const float* signs, Winners winners, ChannelPair sums) {
  with_element_type(shape.is_bfloat16,
                    [&]<class T>(T) { find_winners_of(shape, static_cast<const T*>(input), signs, winners, sums); });
}

ISOGLOSS_FOR_EACH_CPU
void rectify_winners(const PoolShape& shape, Winners winners, ChannelPair scale_and_shift, void* output) {
  with_element_type(shape.is_bfloat16, [&]<class T>(T) {
    rectify_winners_of(shape, static_cast<const T*>(winners.values), scale_and_shift, static_cast<T*>(output));
  });
}

ISOGLOSS_FOR_EACH_CPU
void sum_gradients(const PoolShape& shape, Winners winners, ChannelPair scale_and_shift, const void* output_gradient,
                   ChannelPair sums) {
  with_element_type(shape.is_bfloat16, [&]<class T>(T) {
    sum_gradients_of(shape, static_cast<const T*>(winners.values), scale_and_shift,
                     static_cast<const T*>(output_gradient), sums);
  });
}

ISOGLOSS_FOR_EACH_CPU
void spread_gradients(const PoolShape& shape, const void* input, Winners winners, ChannelPair scale_and_shift,
                      const void* output_gradient, ChannelPair slope_and_offset, void* input_gradient) {
  with_element_type(shape.is_bfloat16, [&]<class T>(T) {
    spread_gradients_of(shape, static_cast<const T*>(input), winners, scale_and_shift,
                        static_cast<const T*>(output_gradient), slope_and_offset, static_cast<T*>(input_gradient));
  });
}

}  // namespace isogloss::ml
