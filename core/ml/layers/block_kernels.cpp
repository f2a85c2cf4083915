#include "core/ml/layers/block_kernels.h"

#include "core/ml/layers/winograd.h"

namespace isogloss::ml {
namespace {

template <class Cpu>
std::unique_ptr<Convolution<Cpu>> make_convolution(const ConvShape& shape) {
  using Small = WinogradConvolution<Cpu, FourPoints>;
  using Large = WinogradConvolution<Cpu, EightPoints>;
  if (Small::suits(shape)) return std::make_unique<Small>(shape);
  if (Large::suits(shape)) return std::make_unique<Large>(shape);
  return std::make_unique<DirectConvolution<Cpu>>(shape);
}

/// The input's gradient is the map's, convolved with the filters turned round.
ConvShape turned_round(const ConvShape& shape) {
  ConvShape back = shape;
  back.height = shape.map_height();
  back.width = shape.map_width();
  std::swap(back.inputs, back.outputs);
  back.row_padding = shape.reach() - 1 - shape.row_padding;
  back.column_padding = shape.filter_width - 1 - shape.column_padding;
  return back;
}

/// One branch's part in a pass.
template <class Cpu>
class BranchPass {
  using T = typename Cpu::Element;

 public:
  BranchPass(const BranchData& data, bool has_maps)
      : data_(data),
        shape_(data.shape),
        row_size_(shape_.map_width() * shape_.outputs),
        convolves_(!has_maps || data.maps == nullptr),
        learns_(data.filter_gradient != nullptr),
        band_(data.maps == nullptr ? band_rows(shape_) * row_size_ : 0),
        gradient_(learns_ ? ((data.input_gradient == nullptr ? band_rows(shape_) : shape_.map_height()) + 1) * row_size_
                          : 0) {
    if (convolves_ || learns_) forward_ = make_convolution<Cpu>(shape_);
    const Index size = shape_.filter_size();
    const Index inputs = shape_.inputs / shape_.groups;
    const Index group_step = shape_.outputs / shape_.groups * size;
    if (convolves_) forward_->set_filters({data.filters, group_step, size, inputs, 1});
    if (learns_) forward_->start_learning(data.filter_gradient);
    if (data.input_gradient == nullptr) return;
    back_shape_ = turned_round(shape_);
    back_ = make_convolution<Cpu>(back_shape_);
    back_->set_filters({data.filters + size - inputs, group_step, 1, -inputs, size});
  }

  const T* map(Index image, Band band) {
    if (forward_) forward_->read(static_cast<const T*>(data_.input) + input_offset(image, 0), band);
    T* rows = band_.at();
    if (data_.maps != nullptr) {
      rows = static_cast<T*>(data_.maps) + (image * shape_.map_height() + band.first) * row_size_;
      Lookahead::of_this_thread().expect_after(rows, band.rows * row_size_);
    }
    if (convolves_) forward_->convolve(band.rows, rows);
    return rows;
  }

  /// To be filled before `finish_band`, in a pass that learns.
  T* map_gradient(Band band) const { return gradient_.at(back_ ? band.first * row_size_ : 0); }

  void finish_band(Band band) {
    if (!learns_) return;
    if (band.rows % 2 == 1) std::fill_n(map_gradient(band) + band.rows * row_size_, row_size_, T{});
    forward_->learn(band.rows, map_gradient(band));
  }

  void finish_image(Index image) {
    if (!back_) return;
    for (Index row = 0, step = band_rows(back_shape_); row < shape_.height; row += step) {
      const Band band{row, std::min(step, shape_.height - row)};
      back_->read(gradient_.at(), band);
      T* to = static_cast<T*>(data_.input_gradient) + input_offset(image, row);
      Lookahead::of_this_thread().expect_after(to, input_offset(0, band.rows));
      back_->convolve(band.rows, to);
    }
  }

  void finish() {
    if (learns_) forward_->finish_learning();
  }

 private:
  Index input_offset(Index image, Index row) const {
    return (image * shape_.height + row) * shape_.width * shape_.inputs;
  }

  BranchData data_;
  ConvShape shape_;
  ConvShape back_shape_;
  Index row_size_;
  bool convolves_;
  bool learns_;
  Buffer<T> band_;
  Buffer<T> gradient_;
  std::unique_ptr<Convolution<Cpu>> forward_;
  std::unique_ptr<Convolution<Cpu>> back_;
};

/// A band of the block's maps. Its windows are `Side` pixels high and wide.
template <class Processor, std::size_t Branches, std::size_t Side>
struct BlockBand {
  using Cpu = Processor;
  using T = typename Cpu::Element;
  static constexpr std::size_t kBranches = Branches;
  static constexpr std::size_t kCells = Side * Side;

  /// One channel of one window.
  struct Window {
    /// Where each cell is in the band. A window over the edge repeats a cell.
    std::array<Index, kCells> cells;
    std::array<std::array<float, kCells>, Branches> values;
    std::array<float, kCells> sums;
    float highest;
    /// Each branch's value where the sum is highest.
    std::array<float, Branches> winners;
  };

  /// Calls `work(window, channel, place in the output)`. Unpadded pooling drops an odd row or column: those windows
  /// are visited only `WithDropped`, as if their highest sum were zero.
  template <bool WithDropped = false>
  void for_each_window(const auto& work) const {
    Cpu::run([self = *this, work] {
      constexpr Index kSide = Side;
      const Index padding = self.pooling == Pooling::TwoByTwoPadded ? 1 : 0;
      const Index pooled_height = pooled_size(self.height, self.pooling);
      const Index pooled_width = pooled_size(self.width, self.pooling);
      for (Index y = (self.band.first + padding) / kSide; y * kSide - padding < self.band.first + self.band.rows; ++y) {
        for (Index x = 0; x * kSide - padding < self.width; ++x) {
          const bool is_pooled = y < pooled_height && x < pooled_width;
          if (!is_pooled && !WithDropped) continue;
          const Index pooled = is_pooled ? ((self.image * pooled_height + y) * pooled_width + x) * self.channels : 0;
          const auto cells = self.cells_from(y * kSide - padding, x * kSide - padding);
          each_lane(self.channels, [&](Index c) {
            Window window = self.read(cells, c);
            if (WithDropped) window.highest *= is_pooled ? 1.0F : 0.0F;
            work(window, c, pooled + c);
          });
        }
      }
    });
  }

  /// Announces the next band's part of something as large as the output.
  void expect_next(const T* output) const {
    const Index row = pooled_size(width, pooling) * channels;
    const Index first = image * pooled_size(height, pooling) + pooled_size(band.first, pooling);
    Lookahead::of_this_thread().expect_after(output + first * row, (band.rows + 1) / Index{Side} * row);
  }

  std::array<Index, kCells> cells_from(Index top, Index left) const {
    std::array<Index, kCells> cells{};
    unrolled<kCells>([&](std::size_t i) {
      const Index y = std::clamp<Index>(top + dim(i / Side), 0, height - 1);
      const Index x = std::clamp<Index>(left + dim(i % Side), 0, width - 1);
      cells[i] = ((y - band.first) * width + x) * channels;
    });
    return cells;
  }

  Window read(const std::array<Index, kCells>& cells, Index c) const {
    Window window{.cells = cells};
    unrolled<kCells>([&](std::size_t i) {
      float sum = affine[Index{Branches} * channels + c];
      unrolled<Branches>([&](std::size_t b) {
        window.values[b][i] = widen(maps[b][cells[i] + c]);
        sum += window.values[b][i] * affine[dim(b) * channels + c];
      });
      window.sums[i] = sum;
      const bool leads = i == 0 || sum > window.highest;
      window.highest = leads ? sum : window.highest;
      unrolled<Branches>([&](std::size_t b) { window.winners[b] = leads ? window.values[b][i] : window.winners[b]; });
    });
    return window;
  }

  /// The output's gradient goes to the first of the highest cells, if that is above zero.
  static std::array<float, kCells> share_out(const Window& window, float gradient) {
    std::array<float, kCells> shares{};
    float rest = window.highest > 0 ? gradient : 0;
    unrolled<kCells>([&](std::size_t i) {
      shares[i] = i + 1 == kCells || window.sums[i] == window.highest ? rest : 0;
      rest -= shares[i];
    });
    return shares;
  }

  Index height;
  Index width;
  Index channels;
  Pooling pooling;
  const float* affine;
  Index image;
  Band band;
  std::array<const T*, Branches> maps;
  std::array<T*, Branches> map_gradients;
};

template <class Rows>
void visit_bands(const BlockData& block, const auto& work) {
  std::vector<BranchPass<typename Rows::Cpu>> branches;
  branches.reserve(block.branches.size());
  for (const BranchData& branch : block.branches) branches.emplace_back(branch, block.has_maps);
  const ConvShape& shape = block.branches.front().shape;
  const Index step = band_rows(shape);
  Rows rows{shape.map_height(), shape.map_width(), shape.outputs, block.pooling, block.affine};
  for (rows.image = block.first_image; rows.image < block.end_image; ++rows.image) {
    for (Index top = block.pooling == Pooling::TwoByTwoPadded ? -1 : 0; top < rows.height; top += step) {
      rows.band.first = std::max<Index>(top, 0);
      rows.band.rows = std::min(top + step, rows.height) - rows.band.first;
      for (std::size_t b = 0; b < Rows::kBranches; ++b) {
        rows.maps[b] = branches[b].map(rows.image, rows.band);
        rows.map_gradients[b] = branches[b].map_gradient(rows.band);
      }
      work(rows);
      for (auto& branch : branches) branch.finish_band(rows.band);
    }
    for (auto& branch : branches) branch.finish_image(rows.image);
  }
  for (auto& branch : branches) branch.finish();
}

/// Calls `work` with each BlockBand.
void for_each_band(const BlockData& block, const auto& work) {
  with_cpu(block.is_bfloat16, [&]<class Cpu>(Cpu) {
    if (block.pooling == Pooling::None) return visit_bands<BlockBand<Cpu, 1, 1>>(block, work);
    if (block.branches.size() == 1) return visit_bands<BlockBand<Cpu, 1, 2>>(block, work);
    visit_bands<BlockBand<Cpu, 2, 2>>(block, work);
  });
}

/// Adds the `Count` terms that `terms_of(offset, channel)` gives for each pixel to `sums`: Count × channels.
template <class Cpu, std::size_t Count>
void sum_over_pixels(Index pixels, Index channels, const auto& terms_of, double* sums) {
  Cpu::run([=] {
    constexpr Index kChannels = 32;
    for (Index first = 0; first < channels; first += kChannels) {
      std::array<std::array<float, kChannels>, Count> part{};  // Exact enough for a band, but not for a batch.
      for (Index pixel = 0; pixel < pixels; ++pixel) {
        each_lane(kChannels, [&](Index c) {
          const std::array<float, Count> terms = terms_of(pixel * channels + first + c, first + c);
          unrolled<Count>([&](std::size_t i) { part[i].data()[c] += terms[i]; });
        });
      }
      unrolled<Count>([&](std::size_t i) {
        each_lane(kChannels, [&](Index c) { sums[dim(i) * channels + first + c] += part[i].data()[c]; });
      });
    }
  });
}

/// Calls `work(winners, offset in the batch)`, with a few of the winners at a time as a band one pixel wide.
void for_each_run_of_winners(const BlockData& block, const auto& work) {
  const ConvShape& shape = block.branches.front().shape;
  const Index area = pooled_size(shape.map_height(), block.pooling) * pooled_size(shape.map_width(), block.pooling);
  const auto visit = [&]<class Rows>(Rows rows) {
    constexpr Index kPixels = 64;
    rows = {.channels = shape.outputs, .affine = block.affine};
    for (Index pixel = block.first_image * area; pixel < block.end_image * area; pixel += kPixels) {
      rows.band.rows = std::min(kPixels, block.end_image * area - pixel);
      for (std::size_t b = 0; b < Rows::kBranches; ++b) {
        rows.maps[b] = static_cast<const typename Rows::T*>(block.branches[b].winners) + pixel * shape.outputs;
      }
      work(rows, pixel * shape.outputs);
    }
  };
  with_cpu(block.is_bfloat16, [&]<class Cpu>(Cpu) {
    block.branches.size() == 1 ? visit(BlockBand<Cpu, 1, 1>{}) : visit(BlockBand<Cpu, 2, 1>{});
  });
}

}  // namespace

bool can_convolve(const ConvShape& shape, bool needs_input_gradient) {
  const Index group = shape.outputs / shape.groups;
  const bool fills_vectors = group % 32 == 0 || (group == 16 && shape.groups % 4 == 0);
  const bool has_pairs = shape.groups == 1 || shape.inputs / shape.groups % 2 == 0;
  const bool has_map = shape.height + 2 * shape.row_padding >= shape.reach() && shape.map_width() > 0;
  return fills_vectors && has_pairs && has_map && shape.column_padding >= 0 &&
         (!needs_input_gradient || (shape.row_stride == 1 && can_convolve(turned_round(shape), false)));
}

void scan_maps(const BlockData& block, double* sums) {
  for_each_band(block, [&]<class Rows>(const Rows& rows) {
    using T = typename Rows::T;
    std::array<T*, Rows::kBranches> winners{};
    for (std::size_t b = 0; b < Rows::kBranches; ++b) {
      winners[b] = static_cast<T*>(block.branches[b].winners);
      if (sums == nullptr) continue;
      const auto moments = [map = rows.maps[b]](Index place, Index) {
        const float value = widen(map[place]);
        return std::array{value, value * value};
      };
      sum_over_pixels<typename Rows::Cpu, 2>(rows.band.rows * rows.width, rows.channels, moments,
                                             sums + 2 * dim(b) * rows.channels);
    }
    if constexpr (Rows::kCells > 1) {
      if (block.affine == nullptr) return;
      for (const T* values : winners) rows.expect_next(values);
      rows.for_each_window([winners](const auto& window, Index, Index place) {
        unrolled<Rows::kBranches>([&](std::size_t b) { winners[b][place] = narrow<T>(window.winners[b]); });
      });
    }
  });
}

void activate(const BlockData& block, void* output) {
  for_each_run_of_winners(block, [&]<class Rows>(const Rows& rows, Index offset) {
    using T = typename Rows::T;
    Rows::Cpu::run([rows, to = static_cast<T*>(output) + offset] {
      for (Index pixel = 0; pixel < rows.band.rows * rows.channels; pixel += rows.channels) {
        each_lane(rows.channels, [&](Index c) {
          const float sum = rows.read({pixel}, c).highest;
          to[pixel + c] = narrow<T>(sum < 0 ? 0 : sum);
        });
      }
    });
  });
}

void sum_gradients(const BlockData& block, const void* output_gradient, double* sums) {
  for_each_run_of_winners(block, [&]<class Rows>(const Rows& rows, Index offset) {
    const auto terms_of = [rows, gradient = static_cast<const typename Rows::T*>(output_gradient) + offset](Index place,
                                                                                                            Index c) {
      const auto window = rows.read({place - c}, c);
      std::array<float, Rows::kBranches + 1> terms{};
      terms.back() = Rows::share_out(window, widen(gradient[place]))[0];
      unrolled<Rows::kBranches>([&](std::size_t b) { terms[b] = terms.back() * window.winners[b]; });
      return terms;
    };
    sum_over_pixels<typename Rows::Cpu, Rows::kBranches + 1>(rows.band.rows, rows.channels, terms_of, sums);
  });
}

void spread_gradients(const BlockData& block, const void* output_gradient, const float* lines) {
  for_each_band(block, [&]<class Rows>(const Rows& rows) {
    using T = typename Rows::T;
    rows.expect_next(static_cast<const T*>(output_gradient));
    rows.template for_each_window<true>(
        [lines, channels = rows.channels, scales = rows.affine, to = rows.map_gradients,
         gradient = static_cast<const T*>(output_gradient)](const auto& window, Index c, Index place) {
          const auto shares = Rows::share_out(window, widen(gradient[place]));
          unrolled<Rows::kBranches>([&](std::size_t b) {
            const Index row = dim(b) * channels;
            const float scale = scales[row + c];
            const float slope = lines[2 * row + c];
            const float offset = lines[2 * row + channels + c];
            unrolled<Rows::kCells>([&](std::size_t step) {
              const std::size_t i = Rows::kCells - 1 - step;  // Backwards, so that a repeated cell keeps its share.
              to[b][window.cells[i] + c] = narrow<T>(shares[i] * scale + (window.values[b][i] * slope + offset));
            });
          });
        });
  });
}

}  // namespace isogloss::ml
