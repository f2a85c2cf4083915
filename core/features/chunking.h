#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "core/base/matrix.h"

namespace isogloss {

/// How features are cut into pieces of one length. A remainder is dropped.
struct Chunking {
  std::size_t frames = 0;
  std::size_t hop = 0;

  /// At least one, since a short recording is padded.
  std::size_t count(std::size_t total_frames) const {
    return total_frames <= frames ? 1 : 1 + (total_frames - frames) / hop;
  }
};

/// Fills `chunk` with frames from `first` on. Features that end too soon start over, which pads without adding silence.
inline void copy_chunk(const Matrix& features, std::size_t first, std::span<float> chunk) {
  for (std::size_t frame = 0; frame < chunk.size() / features.columns(); ++frame) {
    std::ranges::copy(features.row((first + frame) % features.rows()),
                      chunk.subspan(frame * features.columns()).begin());
  }
}

}  // namespace isogloss
