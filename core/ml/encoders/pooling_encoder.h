#pragma once

#include "core/ml/engine.h"

namespace isogloss::ml {

/// Whisper or wav2vec2, as the folder's `config.json` says, with the sizes that it gives.
std::unique_ptr<Encoder> load_pooling_encoder(const Path& folder, const Hardware& hardware);

}  // namespace isogloss::ml
