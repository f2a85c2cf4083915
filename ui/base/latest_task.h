#pragma once

#include <QObject>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace isogloss::ui {

/// Background work for a view, of which only the newest request matters. Destroying it waits for the work in hand.
class LatestTask : public QObject {
  Q_OBJECT

 public:
  /// Runs in the background, and returns what to do with its result on the GUI thread.
  using Work = std::function<std::function<void()>(const std::stop_token&)>;

  LatestTask();
  ~LatestTask() override { cancel(); }

  /// Takes the place of any request that has not started. The one in hand still delivers.
  void request(Work work);
  /// Asks the work in hand to stop, and drops its result.
  void cancel();

 signals:
  void failed(const QString& message);

 private:
  void serve(const std::stop_token& quit);

  std::mutex mutex_;
  std::condition_variable_any wake_;
  Work waiting_;
  std::stop_source stop_;
  std::jthread worker_;  // Last, so that it ends before the rest is destroyed.
};

}  // namespace isogloss::ui
