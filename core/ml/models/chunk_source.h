#pragma once

#include <span>

#include "core/ml/runtime/compute.h"

namespace isogloss::ml {

struct ChunkPlace {
  /// Its place among the training examples.
  std::size_t example = 0;
  std::size_t first_frame = 0;
};

/// Cuts batches from the examples' features. If those take no more than `spare_bytes`, they are copied to
/// the device once and cut there.
class ChunkSource {
 public:
  ChunkSource(std::span<const Example> examples, std::size_t frames, torch::Device device, std::size_t spare_bytes);

  /// Chunks × frames × bands. A recording that ends too soon starts over.
  Tensor cut(std::span<const ChunkPlace> places) const;

 private:
  std::span<const Example> examples_;
  std::size_t frames_;
  /// All examples' frames, one example after another, and where each begins.
  Tensor resident_;
  std::vector<Index> starts_{0};
};

}  // namespace isogloss::ml
