#include "ui/base/job_runner.h"

#include <QCoreApplication>

#include "ui/base/qt_text.h"

namespace isogloss::ui {

JobRunner::JobRunner() {
  timer_.setInterval(60);
  connect(&timer_, &QTimer::timeout, this, &JobRunner::publish_progress);
}

void JobRunner::start(const QString& failure_title, Job job) {
  waiting_.emplace_back(failure_title, std::move(job));
  start_next();
}

void JobRunner::start_first(const QString& failure_title, Job job) {
  waiting_.emplace(waiting_.begin(), failure_title, std::move(job));
  start_next();
}

void JobRunner::stop() {
  waiting_.clear();
  worker_.request_stop();
}

void JobRunner::stop_and_wait() {
  stop();
  if (worker_.joinable()) worker_.join();
  QCoreApplication::removePostedEvents(this);
}

void JobRunner::start_next() {
  if (is_running() || waiting_.empty()) return;
  stage_ = tr("Starting").toStdString();
  fraction_ = 0;
  remaining_ = {};
  worker_ = std::jthread(
      [this, next = std::move(waiting_.front())](const std::stop_token& stop) { work(next.first, next.second, stop); });
  waiting_.erase(waiting_.begin());
  timer_.start();
  emit running_changed(true);
  publish_progress();
}

void JobRunner::work(const QString& failure_title, const Job& job, const std::stop_token& stop) {
  QStringList warnings;
  const Monitor monitor{.stop = stop,
                        .on_progress =
                            [this](const std::string& stage, double fraction) {
                              const std::scoped_lock lock(mutex_);
                              stage_ = stage;
                              fraction_ = fraction;
                            },
                        .on_warning = [&](const std::string& message) { warnings << qt(message); }};
  FollowUp follow_up;
  try {
    follow_up = job(monitor);
  } catch (const Cancelled&) {
    follow_up = nullptr;
  } catch (const std::exception& failure) {
    follow_up = [this, failure_title, message = qt(describe_failure(failure))](const QStringList&) {
      emit failed(failure_title, message);
    };
  }
  QMetaObject::invokeMethod(
      this,
      [this, follow_up, warnings] {
        worker_.join();
        timer_.stop();
        emit running_changed(false);
        if (follow_up) follow_up(warnings);
        start_next();
      },
      Qt::QueuedConnection);
}

void JobRunner::publish_progress() {
  std::unique_lock lock(mutex_);
  const auto [stage, fraction] = std::pair(stage_, fraction_);
  lock.unlock();
  const auto seconds = remaining_.update(stage, fraction);
  emit progressed(worker_.get_stop_token().stop_requested() ? tr("Stopping") : qt(stage), fraction,
                  seconds ? tr("about %1 left").arg(qt(describe_duration(*seconds))) : QString());
}

}  // namespace isogloss::ui
