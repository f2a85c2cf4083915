#include "core/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace isogloss {

std::size_t threads_for(std::size_t count) {
  return std::max<std::size_t>(1, std::min<std::size_t>(std::thread::hardware_concurrency(), count));
}

void parallel_for(std::size_t count, const Monitor& monitor, const std::string& stage,
                  const std::function<void(std::size_t)>& work) {
  if (count == 0) return;
  monitor.report(stage, 0);
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::size_t done = 0;
  std::exception_ptr failure;
  const auto take_turns = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        work(index);
        const std::scoped_lock lock(mutex);
        monitor.report(stage, static_cast<double>(++done) / static_cast<double>(count));
      }
    } catch (...) {
      next = count;
      const std::scoped_lock lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> helpers(threads_for(count) - 1);
    for (auto& helper : helpers) helper = std::jthread(take_turns);
    take_turns();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace isogloss
