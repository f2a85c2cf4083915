#pragma once

#include <span>

#include "core/base/files.h"

namespace isogloss {

/// Writes mono 16-bit WAV, making the folder if need be.
void write_wav(const Path& path, std::span<const float> samples, int rate);

}  // namespace isogloss
