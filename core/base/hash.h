#pragma once

#include <string>
#include <string_view>

#include "core/base/files.h"

namespace isogloss {

/// 128 bits of XXH3, as 32 hexadecimal digits. It identifies content; it is no defence against forgery.
using Digest = std::string;

Digest hash_bytes(std::string_view bytes);
Digest hash_file(const Path& path);

}  // namespace isogloss
