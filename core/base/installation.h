#pragma once

#include "core/base/files.h"

namespace isogloss {

/// Such as "1.2.0".
std::string program_version();

/// The folder above the program's own, which also holds `lib` and `share`.
Path installation_folder();

}  // namespace isogloss
