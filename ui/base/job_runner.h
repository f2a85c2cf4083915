#pragma once

#include <QObject>
#include <QStringList>
#include <QTimer>
#include <functional>
#include <mutex>
#include <thread>

#include "core/base/monitor.h"
#include "core/base/time_remaining.h"

namespace isogloss::ui {

/// Runs one core job at a time in a worker thread. Destroying it stops the job and waits for it.
class JobRunner : public QObject {
  Q_OBJECT

 public:
  /// Runs on the GUI thread after the job has succeeded.
  using FollowUp = std::function<void(const QStringList& warnings)>;
  using Job = std::function<FollowUp(const Monitor&)>;

  JobRunner();

  /// `failure_title` heads the message if the job throws. While another runs, the job waits its turn.
  void start(const QString& failure_title, Job job);
  /// The same, ahead of those that wait.
  void start_first(const QString& failure_title, Job job);
  /// Also drops the waiting jobs.
  void stop();
  /// For when what the job uses is about to be destroyed. The runner is of no use afterwards.
  void stop_and_wait();
  bool is_running() const { return worker_.joinable(); }

 signals:
  void running_changed(bool is_running);
  /// At most every 60 ms. `remaining` is in words, or empty.
  void progressed(const QString& stage, double fraction, const QString& remaining);
  void failed(const QString& title, const QString& message);

 private:
  void start_next();
  void work(const QString& failure_title, const Job& job, const std::stop_token& stop);
  void publish_progress();

  std::vector<std::pair<QString, Job>> waiting_;
  QTimer timer_;
  TimeRemaining remaining_;
  std::mutex mutex_;
  std::string stage_;
  double fraction_ = 0;
  std::jthread worker_;  // Last, so that it ends before the rest is destroyed.
};

}  // namespace isogloss::ui
