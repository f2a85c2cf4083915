#pragma once

#include "core/ml/layers/convolution.h"
#include "core/ml/layers/winograd_transforms.h"

namespace isogloss::ml {

/// A convolution with fewer multiplications. Square tiles and filters are transformed into planes, one for each two
/// of `Points`, and each plane is one matrix product.
template <class Cpu, class Points>
class WinogradConvolution : public Convolution<Cpu> {
  using T = typename Cpu::Element;
  using Vector = typename Cpu::Vector;
  using PlaneCpu = std::conditional_t<Points::kSuitsBfloat16, Cpu, typename Cpu::InFloat32>;
  using PlaneValue = typename PlaneCpu::Element;
  using Convolution<Cpu>::shape, Convolution<Cpu>::row_size, Convolution<Cpu>::padded;
  static constexpr Index kPacked = PlaneCpu::kPacked;
  static constexpr Index kTaps = Points::kTaps;
  static constexpr Index kSide = Points::kDivisors.size();
  static constexpr Index kTile = kSide - kTaps + 1;
  static constexpr Index kPlanes = kSide * kSide;

 public:
  /// With few channels or pixels, the transforms cost more than they save.
  static bool suits(const ConvShape& conv) {
    return conv.filter_height == kTaps && conv.filter_width == kTaps && conv.row_stride == 1 &&
           conv.row_dilation == 1 && conv.inputs / conv.groups % 16 == 0 && conv.map_width() >= 4 * kTile;
  }

  explicit WinogradConvolution(const ConvShape& conv)
      : Convolution<Cpu>(conv),
        inputs_(conv.inputs / conv.groups),
        across_((conv.map_width() + kTile - 1) / kTile),
        // One tile may be added for pairing. An odd number also spreads the planes over the cache.
        room_((tile_count(band_rows(conv)) + 1) | 1),
        tiles_(grid_offsets(room_, conv.inputs)),
        channels_(grid_offsets(inputs_ / kPacked, kPacked)),
        slot_(room_ * std::max(conv.inputs / kPacked, conv.outputs)),
        planes_((kPlanes + 1) * slot_),
        spare_pixel_(conv.outputs) {}

  void set_filters(const FilterView& view) override {
    const Index outputs = shape().outputs;
    const Index group_size = outputs / shape().groups;
    filters_ = Buffer<PlaneValue>(kPlanes * filter_plane());
    for (Index i = 0; i < inputs_; ++i) {
      for (Index o = 0; o < outputs; ++o) {
        const float* from =
            view.values + i * view.input_step + o / group_size * view.group_step + o % group_size * view.output_step;
        PlaneValue* to = filters_.at((i / kPacked * outputs + o) * kPacked + i % kPacked);
        transform_square<kTaps>([&](Index y, Index x) { return from[(kTaps * y + x) * view.tap_step]; },
                                [](const auto& taps) { return evaluate<Points>(taps); },
                                [&](Index y, Index x, float value) {
                                  to[(kSide * y + x) * filter_plane()] = narrow<PlaneValue>(value * weight(y, x));
                                });
      }
    }
  }

  void convolve(Index rows, T* map) override {
    const Index outputs = shape().outputs;
    transform_inputs(rows);
    for (Index p = 0; p < kPlanes; ++p) {
      multiply<PlaneCpu>({input_plane(p), first_of(tiles_, tile_count(rows)), channels_,
                          filters_.at(p * filter_plane()), outputs, shape().groups, inputs_},
                         planes_.at(p * slot_));
    }
    for_each_tile(rows, outputs, [=, this](Index tile, Index top, Index left) {
      return [plane = slot_, from = planes_.at(tile * outputs), to = pixels_of(map, rows, top, left)](Index c) {
        transform_square<kSide>(
            [&](Index y, Index x) { return vector_at(from + (kSide * y + x) * plane + c); },
            [](const auto& products) { return gather<Points, kTile>(products); },
            [&](Index y, Index x, const Vector& values) { store(values, to.data()[kTile * y + x] + c); });
      };
    });
  }

  void start_learning(float* filter_gradient) override {
    filter_gradient_ = filter_gradient;
    paired_channels_ = grid_offsets(inputs_, kPacked);
    paired_tiles_ = grid_offsets(room_, shape().inputs * kPacked);
    gradient_planes_ = Buffer<PlaneValue>(kPlanes * room_ * shape().outputs);
    paired_input_ = Buffer<PlaneValue>(room_ * shape().inputs);
    paired_gradient_ = Buffer<PlaneValue>(room_ * shape().outputs);
    sums_ = Buffer<float>(kPlanes * filter_plane());
  }

  void learn(Index rows, const T* map_gradient) override {
    const Index outputs = shape().outputs;
    const Index plane = room_ * outputs;
    transform_inputs(rows);
    std::fill_n(spare_pixel_.at(), outputs, T{});
    for_each_tile(rows, outputs, [=, this](Index tile, Index top, Index left) {
      return
          [plane, from = pixels_of(map_gradient, rows, top, left), to = gradient_planes_.at(tile * outputs)](Index c) {
            transform_square<kTile>([&](Index y, Index x) { return vector_at(from.data()[kTile * y + x] + c); },
                                    [](const auto& gradients) { return evaluate<Points>(gradients); },
                                    into_planes(to + c, plane));
          };
    });
    const Index depth = (tile_count(rows) + kPacked - 1) / kPacked;
    const Index input_size = depth * shape().inputs;
    for (Index p = 0; p < kPlanes; ++p) {
      PlaneValue* gradients = gradient_planes_.at(p * plane);
      if (depth * kPacked > tile_count(rows)) {
        std::fill_n(input_plane(p) + tile_count(rows) * shape().inputs, shape().inputs, PlaneValue{});
        std::fill_n(gradients + tile_count(rows) * outputs, outputs, PlaneValue{});
      }
      multiply<PlaneCpu, Result::Add>(
          {as_entries<PlaneCpu>(input_plane(p), input_size, input_size, paired_input_.at()), paired_channels_,
           first_of(paired_tiles_, depth),
           as_entries<PlaneCpu>(gradients, depth * outputs, depth * outputs, paired_gradient_.at()), outputs,
           shape().groups, inputs_ * kPacked},
          sums_.at(p * filter_plane()));
    }
  }

  void finish_learning() override {
    const Index size = inputs_ * shape().outputs;
    for (Index i = 0; i < size; ++i) {
      transform_square<kSide>(
          [&](Index y, Index x) { return *sums_.at((kSide * y + x) * filter_plane() + i) * weight(y, x); },
          [](const auto& sums) { return gather<Points, kTaps>(sums); },
          [&](Index y, Index x, float value) { filter_gradient_[(kTaps * y + x) * size + i] = value; });
    }
  }

 private:
  static float weight(Index y, Index x) { return 1 / (Points::kDivisors.data()[y] * Points::kDivisors.data()[x]); }

  static Vector vector_at(const auto* from) {
    Vector values{};
    load(from, values);
    return values;
  }

  static auto into_planes(PlaneValue* to, Index plane) {
    return [=](Index y, Index x, const Vector& values) { store(values, to + (kSide * y + x) * plane); };
  }

  /// `work_for(tile, top, left)` returns what is to be done for each vector of the tile's channels.
  void for_each_tile(Index rows, Index channels, const auto& work_for) const {
    Cpu::run([=, across = across_] {
      for (Index tile = 0, top = 0; top < rows; top += kTile) {
        for (Index x = 0; x < across; ++x, ++tile) {
          const auto work = work_for(tile, top, kTile * x);
          for (Index c = 0; c < channels; c += Cpu::kLanes) work(c);
        }
      }
    });
  }

  void transform_inputs(Index rows) {
    const Index inputs = shape().inputs;
    for_each_tile(rows, inputs, [=, this](Index tile, Index top, Index left) {
      return [inputs, row = row_size(), plane = slot_ * kPacked, from = padded() + top * row_size() + left * inputs,
              to = input_plane(0) + tile * inputs](Index c) {
        transform_square<kSide>([&](Index y, Index x) { return vector_at(from + y * row + x * inputs + c); },
                                [](const auto& line) { return Points::of_inputs(line); }, into_planes(to + c, plane));
      };
    });
  }

  /// A tile's pixels, with the spare one for any that are past the band's edge.
  template <class Value>
  auto pixels_of(Value* map, Index rows, Index top, Index left) const {
    std::array<Value*, kTile * kTile> pixels{};
    unrolled<pixels.size()>([&, width = shape().map_width()](std::size_t i) {
      const Index y = top + dim(i) / kTile;
      const Index x = left + dim(i) % kTile;
      pixels[i] = y < rows && x < width ? map + (y * width + x) * shape().outputs : spare_pixel_.at();
    });
    return pixels;
  }

  Index tile_count(Index rows) const { return (rows + kTile - 1) / kTile * across_; }
  /// With a gap, or all planes would fall on the same lines of the cache.
  Index filter_plane() const { return inputs_ * shape().outputs + 32; }
  PlaneValue* input_plane(Index plane) const { return reinterpret_cast<PlaneValue*>(planes_.at((plane + 1) * slot_)); }

  /// Of one group.
  Index inputs_;
  Index across_;
  Index room_;
  Offsets tiles_;
  Offsets channels_;
  Index slot_;
  /// Each plane's product overwrites the inputs of the plane before, which are still in the fastest cache.
  Buffer<float> planes_;
  Buffer<T> spare_pixel_;
  Buffer<PlaneValue> filters_;

  Offsets paired_tiles_;
  Offsets paired_channels_;
  Buffer<PlaneValue> gradient_planes_;
  Buffer<PlaneValue> paired_input_;
  Buffer<PlaneValue> paired_gradient_;
  Buffer<float> sums_;
  float* filter_gradient_ = nullptr;
};

}  // namespace isogloss::ml
