#include "core/hub/polite_client.h"

#include <algorithm>
#include <thread>

#include "core/base/phrase.h"
#include "core/base/stopwatch.h"

namespace isogloss {

void PoliteClient::wait(Pause length) const {
  // In steps, since Ctrl+C stops the job from a signal handler, which may not wake a thread.
  for (const Stopwatch waited; waited.seconds() < length.count() && !stop_.stop_requested();) {
    std::this_thread::sleep_for(std::min(Pause(0.05), length - Pause(waited.seconds())));
  }
  if (stop_.stop_requested()) throw Cancelled();
}

Download PoliteClient::download(const WebAddress& address, const Path& file) {
  constexpr int kTriesForEach = 4;
  constexpr int kMostRefusals = 3;
  constexpr std::chrono::minutes kLongestWait{5};
  int& refusals = refusals_[address.host];
  if (refusals >= kMostRefusals)
    throw HttpError(phrase("It was not tried, as {} is not serving us now. Try again later.", address.host), 0, true);
  const auto report = [this](std::uint64_t bytes, std::uint64_t total) {
    on_progress_(total == 0 ? 0 : static_cast<double>(bytes) / static_cast<double>(total));
  };
  std::uintmax_t furthest = 0;
  for (int tries = 1;; ++tries) {
    wait(std::exchange(next_pause_, pause_));
    try {
      Download done = resume_download(address.url, file, stop_, report);
      refusals = 0;
      return done;
    } catch (const HttpError& failure) {
      if (failure.retry_after > kLongestWait) {
        refusals = kMostRefusals;
        throw;
      }
      next_pause_ = std::max<Pause>(pause_, failure.retry_after);
      if (!failure.may_pass) throw;
      // A long file on a poor line may break off any number of times, as long as it gets further.
      if (const auto size = std::filesystem::file_size(file); size > furthest)
        std::tie(furthest, tries) = std::pair(size, 1);
      if (tries == kTriesForEach) {
        refusals = failure.status == 0 || failure.status == 429 ? refusals + 1 : 0;
        throw;
      }
      next_pause_ = std::max<Pause>(next_pause_, pause_ * (1 << tries));
    }
  }
}

}  // namespace isogloss
