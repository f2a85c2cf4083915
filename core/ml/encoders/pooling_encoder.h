#pragma once

#include "core/ml/runtime/compute.h"

namespace isogloss::ml {

/// Whisper or wav2vec2, as the folder's `config.json` says, with the sizes that it gives.
std::unique_ptr<Encoder> load_pooling_encoder(const Path& folder, const Compute& compute);

}  // namespace isogloss::ml
