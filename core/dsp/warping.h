#pragma once

#include "core/dsp/directions.h"

namespace isogloss {

/// Of one row with each of `columns`.
void write_cosines(const Directions& rows, std::size_t row, const Directions& columns, std::span<float> cosines);

/// From `first` up to, but not including, `end`.
struct FrameRange {
  std::size_t first = 0;
  std::size_t end = 0;

  bool operator==(const FrameRange&) const = default;
};

struct Match {
  FrameRange frames;
  /// The mean cosine with the word's frames.
  float likeness = 0;
};

/// The stretches of `sequence` that are most like `word` in `source`, by subsequence time warping. The best comes
/// first, and none overlaps another.
std::vector<Match> find_matches(const Directions& source, FrameRange word, const Directions& sequence,
                                std::size_t most);

/// A sequence, never empty, made ready for dynamic time warping.
class Warpable {
 public:
  explicit Warpable(Directions sequence);

  const Directions& sequence() const { return levels_.front(); }

  /// The mean of log₅₁(1 + 50 (1 − cosine)) along the best alignment of the two from end to end: 0 if they are the same
  /// but for their timing, and near 1 if they are unrelated.
  ///
  /// Coarse copies are aligned first, and finer ones only near that path, so time and memory grow with the length and
  /// not with its square.
  double distance_to(const Warpable& other) const;

 private:
  /// Each is coarser than the last.
  std::vector<Directions> levels_;
};

}  // namespace isogloss
