#include "core/base/files.h"

#include <fmt/core.h>
#include <uv.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <random>
#include <system_error>

#include "core/base/error.h"
#include "core/base/phrase.h"

namespace isogloss {
namespace {

bool reaches_disk(std::FILE* file) {
  uv_fs_t request;
  return uv_fs_fsync(nullptr, &request, fileno(file), nullptr) == 0;
}

}  // namespace

std::string system_failure(std::string_view action, const Path& path) {
  return phrase("Cannot {} {}: {}.", action, path.string(), std::generic_category().message(errno));
}

std::string read_file(const Path& path) {
  std::error_code failure;
  const auto size = std::filesystem::file_size(path, failure);
  if (failure) throw Error(phrase("Cannot read {}: {}.", path.string(), failure.message()));
  std::string bytes(size, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(bytes.data(), std::ssize(bytes))) throw Error(system_failure("read", path));
  return bytes;
}

void read_in_blocks(const Path& path, const std::function<void(std::string_view)>& receive) {
  std::ifstream file(path, std::ios::binary);
  std::string block(1 << 16, '\0');
  while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
    receive({block.data(), static_cast<std::size_t>(file.gcount())});
  }
  if (!file.eof()) throw Error(system_failure("read", path));
}

std::string file_stamp(const Path& path) {
  std::error_code missing;
  return fmt::format("{} {}", std::filesystem::file_size(path, missing),
                     std::filesystem::last_write_time(path, missing).time_since_epoch().count());
}

Path scratch_name(const Path& path) {
  std::random_device entropy;
  return path.parent_path() / fmt::format(".{:08x}{:08x}.part", entropy(), entropy());
}

void write_file(const Path& path, std::string_view bytes, Keeping keeping) {
  std::error_code failure;
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), failure);
  if (failure) throw Error(phrase("Cannot make the folder for {}: {}.", path.string(), failure.message()));
  const Path scratch = scratch_name(path);
  std::FILE* file = std::fopen(scratch.c_str(), "wb");
  bool is_written = file != nullptr && (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file) == 1) &&
                    std::fflush(file) == 0 && (keeping == Keeping::Disposable || reaches_disk(file));
  if (file != nullptr) is_written = std::fclose(file) == 0 && is_written;
  if (is_written && std::rename(scratch.c_str(), path.c_str()) == 0) return;
  const std::string message = system_failure("write", path);
  std::filesystem::remove(scratch, failure);
  throw Error(message);
}

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

Path user_cache_folder() {
  if (const auto folder = environment("XDG_CACHE_HOME")) return *folder;
  if (const auto home = environment("HOME")) return Path(*home) / ".cache";
  return std::filesystem::temp_directory_path();
}

}  // namespace isogloss
