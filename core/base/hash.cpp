#include "core/base/hash.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <memory>

namespace isogloss {
namespace {

Digest to_digest(XXH128_hash_t hash) { return fmt::format("{:016x}{:016x}", hash.high64, hash.low64); }

}  // namespace

Digest hash_bytes(std::string_view bytes) { return to_digest(XXH3_128bits(bytes.data(), bytes.size())); }

Digest hash_file(const Path& path) {
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
  XXH3_128bits_reset(state.get());
  read_in_blocks(path, [&](std::string_view block) { XXH3_128bits_update(state.get(), block.data(), block.size()); });
  return to_digest(XXH3_128bits_digest(state.get()));
}

}  // namespace isogloss
