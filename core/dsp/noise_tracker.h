#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace isogloss {

/// How far back the noise is looked for.
enum class NoiseSearch : std::uint8_t {
  /// 8 s, so that a held note is not taken for noise.
  Long,
  /// VOICEBOX's 1.5 s, as in the singing paper.
  Short
};

/// Martin's minimum-statistics estimate of the noise power in each bin, with VOICEBOX's constants.
class NoiseTracker {
 public:
  NoiseTracker(double hop_seconds, NoiseSearch search);

  /// Takes the next frame's power, all above zero, and returns the noise power.
  std::span<const double> update(std::span<const double> power);

 private:
  static constexpr std::size_t kBlocks = 8;

  void start(std::span<const double> power);
  /// Returns the mean of `inverse_freedom_`.
  double smooth(std::span<const double> power);
  void track_minima(double mean_inverse_freedom);
  void end_block(double mean_inverse_freedom);

  double hop_seconds_;
  std::size_t block_frames_;
  /// Martin's M for one block, and for all of them.
  double block_shape_;
  double window_shape_;
  std::size_t frame_ = 0;
  double correction_ = 1;
  std::vector<double> smoothed_;
  std::vector<double> mean_;
  std::vector<double> mean_square_;
  /// The smoothed power's relative variance, which sets how far its minimum falls below its mean.
  std::vector<double> inverse_freedom_;
  std::vector<double> noise_;
  std::vector<double> floor_;
  /// The block's minimum, corrected for a search over the whole window and over one block.
  std::vector<double> window_minimum_;
  std::vector<double> block_minimum_;
  std::array<std::vector<double>, kBlocks> past_minima_;
  std::vector<char> has_inner_minimum_;
};

}  // namespace isogloss
