#include "ui/base/latest_task.h"

#include <utility>

#include "core/base/error.h"
#include "ui/base/qt_text.h"

namespace isogloss::ui {

LatestTask::LatestTask() : worker_([this](const std::stop_token& quit) { serve(quit); }) {}

void LatestTask::request(Work work) {
  const std::scoped_lock lock(mutex_);
  waiting_ = std::move(work);
  wake_.notify_one();
}

void LatestTask::cancel() {
  const std::scoped_lock lock(mutex_);
  waiting_ = nullptr;
  std::exchange(stop_, {}).request_stop();
}

void LatestTask::serve(const std::stop_token& quit) {
  for (;;) {
    std::unique_lock lock(mutex_);
    if (!wake_.wait(lock, quit, [this] { return waiting_ != nullptr; })) return;
    const Work work = std::exchange(waiting_, nullptr);
    const std::stop_token stop = stop_.get_token();
    lock.unlock();

    std::function<void()> deliver;
    try {
      deliver = work(stop);
    } catch (const std::exception& failure) {
      deliver = [this, message = qt(describe_failure(failure))] { emit failed(message); };
    }
    QMetaObject::invokeMethod(
        this,
        [deliver, stop] {
          if (!stop.stop_requested()) deliver();
        },
        Qt::QueuedConnection);
  }
}

}  // namespace isogloss::ui
