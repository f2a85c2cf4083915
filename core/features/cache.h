#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/base/matrix.h"

namespace isogloss {

/// Things that take long to compute, kept in the user's cache folder. A key holds all that its value depends on.
/// Any entry may be deleted at any time, and a damaged one counts as missing.
class Cache {
 public:
  static constexpr std::uintmax_t kDefaultLimitBytes = 10'000'000'000;

  explicit Cache(Path folder = user_cache_folder() / "isogloss" / "derived") : folder_(std::move(folder)) {}

  bool contains(const std::string& key) const;
  std::optional<std::string> find(const std::string& key) const;
  std::optional<Matrix> find_matrix(const std::string& key) const;

  /// False if it could not be written, which costs only time.
  bool store(const std::string& key, std::string_view value) const;
  bool store(const std::string& key, const Matrix& value) const;

  /// `hash_file`, computed again only when the file's size or time has changed.
  Digest remembered_hash(const Path& file) const;

  /// Deletes the entries that were used longest ago until the rest fit.
  void trim(std::uintmax_t limit_bytes = kDefaultLimitBytes) const;

  const Path& folder() const { return folder_; }

 private:
  Path entry(const std::string& key) const { return folder_ / hash_bytes(key); }

  Path folder_;
};

}  // namespace isogloss
