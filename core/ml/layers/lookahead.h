#pragma once

#include <deque>

#include "core/ml/runtime/index.h"

namespace isogloss::ml {

/// Memory that a thread will soon need. Its matrix products fetch it a line at a time, as they leave the bus idle.
class Lookahead {
 public:
  static constexpr Index kLine = 64;

  static Lookahead& of_this_thread() {
    thread_local Lookahead lookahead;
    return lookahead;
  }

  /// As much again as the `count` values at `current`. It is never read, so it need not exist.
  template <class T>
  void expect_after(const T* current, Index count) {
    constexpr std::size_t kMostKept = 8;
    if (stretches_.size() == kMostKept) stretches_.pop_front();
    stretches_.push_back({reinterpret_cast<const char*>(current + count), count * dim(sizeof(T))});
  }

  /// Where the next `lines` begin, or `otherwise` if nothing is expected.
  const char* take(Index lines, const void* otherwise) {
    if (stretches_.empty()) return static_cast<const char*>(otherwise);
    const auto [start, bytes] = stretches_.front();
    stretches_.front() = {start + lines * kLine, bytes - lines * kLine};
    if (bytes <= lines * kLine) stretches_.pop_front();
    return start;
  }

 private:
  struct Stretch {
    const char* start;
    Index bytes;
  };
  std::deque<Stretch> stretches_;
};

}  // namespace isogloss::ml
