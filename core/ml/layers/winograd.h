#pragma once

#include "core/ml/layers/convolution.h"

namespace isogloss::ml {

/// A 3×3 convolution that takes 16 multiplications for a tile of 2×2 pixels, in place of 36 (Lavin and Gray, 2016).
/// Tiles and filters are transformed into 16 planes, and each plane is one matrix product.
template <class Cpu>
class WinogradConvolution : public Convolution<Cpu> {
  using T = typename Cpu::Element;
  using Convolution<Cpu>::shape, Convolution<Cpu>::row_size, Convolution<Cpu>::padded;
  using Vector = typename Cpu::Vector;
  static constexpr Index kPacked = Cpu::kPacked;
  static constexpr Index kPlanes = 16;

 public:
  /// With few channels or pixels, the transforms cost more than they save.
  static bool suits(const ConvShape& conv) {
    return conv.filter_height == 3 && conv.filter_width == 3 && conv.groups == 1 && conv.row_stride == 1 &&
           conv.row_dilation == 1 && conv.inputs % 32 == 0 && conv.map_width() >= 8;
  }

  explicit WinogradConvolution(const ConvShape& conv)
      : Convolution<Cpu>(conv),
        across_((conv.map_width() + 1) / 2),
        // One tile may be added for pairing. An odd number also spreads the planes over the cache.
        room_((tile_count(band_rows(conv)) + 1) | 1),
        tiles_(grid_offsets(room_, conv.inputs)),
        channels_(grid_offsets(conv.inputs / kPacked, kPacked)),
        inputs_(kPlanes * room_ * conv.inputs),
        spare_pixel_(conv.outputs) {}

  void set_filters(const FilterView& view) override {
    const Index outputs = shape().outputs;
    filters_ = Buffer<T>(kPlanes * filter_plane());
    products_ = Buffer<float>(kPlanes * room_ * outputs);
    for (Index i = 0; i < shape().inputs; ++i) {
      for (Index o = 0; o < outputs; ++o) {
        const float* from = view.values + i * view.input_step + o * view.output_step;
        T* to = filters_.at((i / kPacked * outputs + o) * kPacked + i % kPacked);
        const auto planes = transform<3>(
            [&](Index y, Index x) { return from[(3 * y + x) * view.tap_step]; },
            [](const auto& g) { return std::array{g[0], (g[0] + g[1] + g[2]) / 2, (g[0] - g[1] + g[2]) / 2, g[2]}; });
        unrolled<kPlanes>([&](std::size_t p) { to[dim(p) * filter_plane()] = narrow<T>(planes[p]); });
      }
    }
  }

  void convolve(Index rows, T* map) override {
    const Index outputs = shape().outputs;
    const Index plane = room_ * outputs;
    transform_inputs(rows);
    for (Index p = 0; p < kPlanes; ++p) {
      multiply<Cpu>({.left = input_plane(p),
                     .rows = first_of(tiles_, tile_count(rows)),
                     .depth = channels_,
                     .right = filters_.at(p * filter_plane()),
                     .columns = outputs},
                    products_.at(p * plane));
    }
    for_each_tile(rows, outputs, [=, this](Index tile, Index top, Index left) {
      return [plane, from = products_.at(tile * outputs),
              to = pixels_of(map, rows, top, left, spare_pixel_.at())](Index c) {
        const auto pixels =
            transform<4>([&](Index y, Index x) { return vector_at(from + (4 * y + x) * plane + c); },
                         [](const auto& m) { return std::array{m[0] + m[1] + m[2], m[1] - m[2] - m[3]}; });
        unrolled<4>([&](std::size_t i) { store(pixels[i], to[i] + c); });
      };
    });
  }

  void start_learning(float* filter_gradient) override {
    filter_gradient_ = filter_gradient;
    paired_channels_ = grid_offsets(shape().inputs, kPacked);
    paired_tiles_ = grid_offsets(room_, shape().inputs * kPacked);
    gradients_ = Buffer<T>(kPlanes * room_ * shape().outputs);
    paired_input_ = Buffer<T>(room_ * shape().inputs);
    paired_gradient_ = Buffer<T>(room_ * shape().outputs);
    sums_ = Buffer<float>(kPlanes * filter_plane());
  }

  void learn(Index rows, const T* map_gradient) override {
    const Index outputs = shape().outputs;
    const Index plane = room_ * outputs;
    transform_inputs(rows);
    std::fill_n(spare_pixel_.at(), outputs, T{});
    for_each_tile(rows, outputs, [=, this](Index tile, Index top, Index left) {
      return [plane, from = pixels_of<const T>(map_gradient, rows, top, left, spare_pixel_.at()),
              to = gradients_.at(tile * outputs)](Index c) {
        store_planes(transform<2>([&](Index y, Index x) { return vector_at(from.data()[2 * y + x] + c); },
                                  [](const auto& g) { return std::array{g[0], g[0] + g[1], g[0] - g[1], -g[1]}; }),
                     to + c, plane);
      };
    });
    const Index depth = (tile_count(rows) + kPacked - 1) / kPacked;
    const Index input_size = depth * shape().inputs;
    for (Index p = 0; p < kPlanes; ++p) {
      std::fill_n(gradients_.at(p * plane + tile_count(rows) * outputs), outputs, T{});
      multiply<Cpu, Result::Add>(
          {.left = as_entries<Cpu>(input_plane(p), input_size, input_size, paired_input_.at()),
           .rows = paired_channels_,
           .depth = first_of(paired_tiles_, depth),
           .right = as_entries<Cpu>(gradients_.at(p * plane), depth * outputs, depth * outputs, paired_gradient_.at()),
           .columns = outputs},
          sums_.at(p * filter_plane()));
    }
  }

  void finish_learning() override {
    for (Index i = 0; i < filter_plane(); ++i) {
      const auto taps =
          transform<4>([&](Index y, Index x) { return *sums_.at((4 * y + x) * filter_plane() + i); },
                       [](const auto& s) {
                         return std::array{s[0] + (s[1] + s[2]) / 2, (s[1] - s[2]) / 2, (s[1] + s[2]) / 2 + s[3]};
                       });
      unrolled<9>([&](std::size_t tap) { filter_gradient_[dim(tap) * filter_plane() + i] = taps[tap]; });
    }
  }

 private:
  /// Applies `line` along the rows of a square that is `Size` wide, and then down the columns of the result.
  template <std::size_t Size>
  static auto transform(const auto& read, const auto& line) {
    using Value = decltype(read(0, 0));
    constexpr std::size_t kNewSize = std::tuple_size_v<decltype(line(std::array<Value, Size>{}))>;
    std::array<std::array<Value, Size>, kNewSize> columns{};
    unrolled<Size>([&](std::size_t y) {
      std::array<Value, Size> row{};
      unrolled<Size>([&](std::size_t x) { row[x] = read(dim(y), dim(x)); });
      const auto changed = line(row);
      unrolled<kNewSize>([&](std::size_t x) { columns[x][y] = changed[x]; });
    });
    std::array<Value, kNewSize * kNewSize> square{};
    unrolled<kNewSize>([&](std::size_t x) {
      const auto changed = line(columns[x]);
      unrolled<kNewSize>([&](std::size_t y) { square[y * kNewSize + x] = changed[y]; });
    });
    return square;
  }

  static Vector vector_at(const auto* from) {
    Vector values{};
    load(from, values);
    return values;
  }

  static void store_planes(const std::array<Vector, kPlanes>& values, T* to, Index plane) {
    unrolled<kPlanes>([&](std::size_t p) { store(values[p], to + dim(p) * plane); });
  }

  /// `work_for(tile, top, left)` returns what is to be done for each vector of the tile's channels.
  void for_each_tile(Index rows, Index channels, const auto& work_for) const {
    Cpu::run([=, across = across_] {
      for (Index top = 0; top < rows; top += 2) {
        for (Index x = 0; x < across; ++x) {
          const auto work = work_for(top / 2 * across + x, top, 2 * x);
          for (Index c = 0; c < channels; c += Cpu::kLanes) work(c);
        }
      }
    });
  }

  void transform_inputs(Index rows) {
    const Index inputs = shape().inputs;
    for_each_tile(rows, inputs, [=, this](Index tile, Index top, Index left) {
      return [inputs, row = row_size(), plane = room_ * inputs, from = padded() + top * row_size() + left * inputs,
              to = inputs_.at(tile * inputs)](Index c) {
        store_planes(
            transform<4>([&](Index y, Index x) { return vector_at(from + y * row + x * inputs + c); },
                         [](const auto& d) { return std::array{d[0] - d[2], d[1] + d[2], d[2] - d[1], d[1] - d[3]}; }),
            to + c, plane);
      };
    });
  }

  /// A tile's four pixels, with `spare` for any that are past the band's edge.
  template <class Value>
  std::array<Value*, 4> pixels_of(Value* map, Index rows, Index top, Index left, Value* spare) const {
    const auto pixel = [&, width = shape().map_width()](Index y, Index x) {
      return y < rows && x < width ? map + (y * width + x) * shape().outputs : spare;
    };
    return {pixel(top, left), pixel(top, left + 1), pixel(top + 1, left), pixel(top + 1, left + 1)};
  }

  Index tile_count(Index rows) const { return (rows + 1) / 2 * across_; }
  Index filter_plane() const { return shape().inputs * shape().outputs; }
  const T* input_plane(Index plane) const { return inputs_.at(plane * room_ * shape().inputs); }

  Index across_;
  Index room_;
  Offsets tiles_;
  Offsets channels_;
  Buffer<T> inputs_;
  Buffer<T> spare_pixel_;
  Buffer<T> filters_;
  Buffer<float> products_;

  Offsets paired_tiles_;
  Offsets paired_channels_;
  Buffer<T> gradients_;
  Buffer<T> paired_input_;
  Buffer<T> paired_gradient_;
  Buffer<float> sums_;
  float* filter_gradient_ = nullptr;
};

}  // namespace isogloss::ml
