#pragma once

#include "core/base/files.h"

namespace isogloss::test {

/// Writes a very small Whisper encoder with random weights, and 128 mel bands as the largest real ones have.
Path write_tiny_whisper(const Path& folder, unsigned seed = 1);

}  // namespace isogloss::test
