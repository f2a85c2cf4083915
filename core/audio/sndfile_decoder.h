#pragma once

#include "core/audio/decoder.h"

namespace isogloss {

/// Null if libsndfile cannot read the file, and for MPEG audio, where it stops at a length that it has only guessed.
std::unique_ptr<Decoder> open_with_sndfile(const Path& path);

}  // namespace isogloss
