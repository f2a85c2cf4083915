#pragma once

#include "core/base/random.h"
#include "core/dsp/mel.h"
#include "core/ml/runtime/compute.h"

namespace isogloss::ml {

/// Cuts random crops from log-mel speech and varies what says nothing of accent: tempo, the length of the vocal
/// tract, noise and the microphone. Masks keep the network from leaning on any one band or moment.
class SpeechAugmenter {
 public:
  /// A long training needs `strong` variation, or it learns its speakers by heart.
  SpeechAugmenter(const MelSettings& mel, std::size_t frames, bool strong);

  /// Recordings × frames × bands. A recording that is too short starts over.
  Tensor make_crops(std::span<const StoredFeatures* const> recordings, Random& random) const;

 private:
  /// For each band, the fractional band to read so that all frequencies are scaled by one random factor.
  std::vector<float> warped_bands(Random& random) const;
  void cut(const StoredFeatures& features, std::span<float> crop, Random& random) const;
  void add_noise_floor(const Tensor& crop, const Tensor& colour, Random& random) const;
  void mask(std::span<float> crop, Random& random) const;

  MelSettings mel_;
  std::size_t frames_;
  bool strong_;
  /// Four slow ripples across the bands, one a row.
  Tensor ripples_;
  /// Each noise floor is a stretch of this, which is much faster than drawing it anew.
  Tensor noise_;
};

}  // namespace isogloss::ml
