#pragma once

#include "core/ml/layers/block_kernels.h"
#include "core/ml/layers/matrix_product.h"

namespace isogloss::ml {

/// Some rows of a map.
struct Band {
  Index first = 0;
  Index rows = 0;
};

/// An even number, and enough pixels for a product to reach its speed.
inline Index band_rows(const ConvShape& shape) {
  constexpr Index kPixelPairs = 120;
  return 2 * std::min((kPixelPairs - 1) / shape.map_width() + 1, shape.map_height() / 2 + 1);
}

/// Filters in any order of storage.
struct FilterView {
  const float* values = nullptr;
  Index group_step = 0;
  Index output_step = 0;
  Index tap_step = 0;
  Index input_step = 0;
};

/// Convolves one image at a time, a band at a time, for one thread.
template <class Cpu>
class Convolution {
 public:
  using T = typename Cpu::Element;

  explicit Convolution(const ConvShape& shape)
      : shape_(shape),
        row_size_((shape.width + 2 * shape.column_padding) * shape.inputs),
        // Tiles and pairs round their sizes up, and so read a little further.
        padded_((rows_read(band_rows(shape)) + 4) * row_size_) {}
  virtual ~Convolution() = default;

  /// Copies what the band's pixels are made from. `convolve` and `learn` then work on that band.
  void read(const T* image, Band band) {
    const Index size = shape_.width * shape_.inputs;
    for (Index row = 0; row < rows_read(band.rows); ++row) {
      const Index y = band.first * shape_.row_stride + row - shape_.row_padding;
      T* to = padded_.at(row * row_size_ + shape_.column_padding * shape_.inputs);
      y >= 0 && y < shape_.height ? std::copy_n(image + y * size, size, to) : std::fill_n(to, size, T{});
    }
    const Index step = band.rows * shape_.row_stride;
    const Index end = band.first * shape_.row_stride + rows_read(band.rows) - shape_.row_padding;
    Lookahead::of_this_thread().expect_after(image + (std::min(end, shape_.height) - step) * size, step * size);
  }

  /// Comes before `convolve`.
  virtual void set_filters(const FilterView& filters) = 0;
  virtual void convolve(Index rows, T* map) = 0;

  /// Comes before `learn`. `filter_gradient` holds zeros, and is complete after `finish_learning`.
  virtual void start_learning(float* filter_gradient) = 0;
  /// An odd number of rows must be followed by a row of zeros.
  virtual void learn(Index rows, const T* map_gradient) = 0;
  virtual void finish_learning() {}

 protected:
  const ConvShape& shape() const { return shape_; }
  Index row_size() const { return row_size_; }
  const T* padded() const { return padded_.at(); }
  Index rows_read(Index rows) const { return (rows - 1) * shape_.row_stride + shape_.reach(); }

 private:
  ConvShape shape_;
  Index row_size_;
  Buffer<T> padded_;
};

/// The product of an image's patches with the filters. The filters' gradient is the same with the tables swapped.
template <class Cpu>
class DirectConvolution : public Convolution<Cpu> {
  using T = typename Cpu::Element;
  using Convolution<Cpu>::shape, Convolution<Cpu>::row_size, Convolution<Cpu>::padded, Convolution<Cpu>::rows_read;
  static constexpr Index kPacked = Cpu::kPacked;

 public:
  explicit DirectConvolution(const ConvShape& conv)
      : Convolution<Cpu>(conv),
        inputs_(conv.inputs / conv.groups),
        outputs_(conv.outputs / conv.groups),
        pixels_(grid_offsets(band_rows(conv), conv.row_stride * row_size(), conv.map_width(), conv.inputs)) {}

  void set_filters(const FilterView& view) override {
    const ConvShape& conv = shape();
    const Index run = conv.filter_width * inputs_;
    patch_ = patch_offsets(kPacked);
    filters_ = Buffer<T>(std::ssize(patch_) * conv.outputs * kPacked);
    T* to = filters_.at();
    for (Index y = 0; y < conv.filter_height; ++y) {
      const auto weights = [&](Index i) {
        return view.values + (y * conv.filter_width + i / inputs_) * view.tap_step + i % inputs_ * view.input_step;
      };
      for (Index i = 0; i < run; i += kPacked) {
        const Index last = std::min(i + kPacked, run) - 1;  // An odd run ends in a pair with zero.
        for (Index start = 0; start < conv.groups * view.group_step; start += view.group_step) {
          Cpu::run([to, count = outputs_, step = view.output_step, first = weights(i) + start,
                    second = weights(last) + start, has_second = last > i ? 1.0F : 0.0F] {
            each_lane(count, [&](Index o) {
              to[o * kPacked] = narrow<T>(first[o * step]);
              if (kPacked == 2) to[o * kPacked + 1] = narrow<T>(second[o * step] * has_second);
            });
          });
          to += outputs_ * kPacked;
        }
      }
    }
  }

  void convolve(Index rows, T* map) override {
    const auto pixels = first_of(pixels_, rows * shape().map_width());
    multiply<Cpu>({padded(), pixels, patch_, filters_.at(), shape().outputs, shape().groups, inputs_}, map);
  }

  void start_learning(float* filter_gradient) override {
    filter_gradient_ = filter_gradient;
    paired_patch_ = patch_offsets(1);
    paired_pixels_ = pixels_;
    for (Offsets* offsets : {&paired_patch_, &paired_pixels_}) {
      for (Index& offset : *offsets) offset *= kPacked;
    }
    paired_input_ = Buffer<T>(2 * rows_read(band_rows(shape())) * row_size());
    paired_gradient_ = Buffer<T>(std::ssize(pixels_) * shape().outputs);
  }

  void learn(Index rows, const T* map_gradient) override {
    const ConvShape& conv = shape();
    const Index half = (rows + kPacked - 1) / kPacked;
    const Index pixels = half * conv.map_width();
    const T* input = as_entries<Cpu>(padded(), rows_read(half) * row_size(), half * conv.row_stride * row_size(),
                                     paired_input_.at());
    const T* gradient =
        as_entries<Cpu>(map_gradient, pixels * conv.outputs, pixels * conv.outputs, paired_gradient_.at());
    multiply<Cpu, Result::Add>({input, paired_patch_, first_of(paired_pixels_, pixels), gradient, conv.outputs,
                                conv.groups, inputs_ * kPacked},
                               filter_gradient_);
  }

 private:
  /// Of every `step`th value in each row of a group's patch.
  Offsets patch_offsets(Index step) const {
    Offsets offsets;
    for (Index y = 0; y < shape().filter_height; ++y) {
      for (Index i = 0; i < shape().filter_width * inputs_; i += step) {
        offsets.push_back(y * shape().row_dilation * row_size() + i / inputs_ * shape().inputs + i % inputs_);
      }
    }
    return offsets;
  }

  /// Of one group.
  Index inputs_;
  Index outputs_;
  Offsets pixels_;
  Offsets patch_;
  Buffer<T> filters_;

  Offsets paired_pixels_;
  Offsets paired_patch_;
  Buffer<T> paired_input_;
  Buffer<T> paired_gradient_;
  float* filter_gradient_ = nullptr;
};

}  // namespace isogloss::ml
