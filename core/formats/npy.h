#pragma once

#include <string>

#include "core/base/matrix.h"

namespace isogloss {

/// The bytes of a NumPy file, version 1.0, of little-endian float32.
std::string to_npy(const Matrix& matrix);

}  // namespace isogloss
