#include "core/models/presets.h"

#include <array>

#include "core/base/phrase.h"

namespace isogloss {

std::span<const Preset> all_presets() {
  static const std::array presets{Preset{"singing",
                                         as_phrase("The singing paper"),
                                         {.model = "cnn-3x3",
                                          .top = 10,
                                          .background_filter = true,
                                          .noise_search = NoiseSearch::Short,
                                          .folds = 1,
                                          .train_per_class = 120,
                                          .segment_frames = 204,
                                          .epochs = 40,
                                          .patience = 7,
                                          .batch_size = 128,
                                          .learning_rate = 0.001}},
                                  Preset{"dare",
                                         as_phrase("The DARE paper"),
                                         {.model = "mfcc-cnn",
                                          .folds = 1,
                                          .balance = false,
                                          .segment_frames = 50,
                                          .epochs = 100,
                                          .stopping = StoppingRule::TrainingAccuracy,
                                          .patience = 10,
                                          .batch_size = 64}}};
  return presets;
}

}  // namespace isogloss
