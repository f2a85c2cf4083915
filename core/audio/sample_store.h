#pragma once

#include <atomic>
#include <cstdint>
#include <fstream>
#include <mutex>
#include <span>

#include "core/base/files.h"

namespace isogloss {

/// Decoded mono audio in a scratch file: exact seeking in any format, without hours of sound in memory.
/// One thread may append while others read.
class SampleStore {
 public:
  SampleStore();

  void append(std::span<const float> samples);
  std::int64_t size() const { return size_; }
  /// Fills `samples` from position `first`, with zeros before the start and past the end.
  void read(std::int64_t first, std::span<float> samples) const;

 private:
  Path path_;
  mutable std::mutex mutex_;
  mutable std::fstream file_;
  std::atomic<std::int64_t> size_ = 0;
};

}  // namespace isogloss
