#include "ui/session/project_watcher.h"

#include "core/project/backups.h"
#include "ui/base/qt_text.h"

namespace isogloss::ui {

ProjectWatcher::ProjectWatcher(Session& session) : session_(&session) {
  using namespace std::chrono_literals;
  connect(&change_timer_, &QTimer::timeout, this, &ProjectWatcher::look_for_changes);
  connect(&backup_timer_, &QTimer::timeout, this, &ProjectWatcher::back_up);
  connect(&backer_, &LatestTask::failed, this, [this](const QString& message) {
    if (std::exchange(backup_failure_, message) != message)
      emit session_->announced(tr("No backup was made. %1").arg(message));
  });
  connect(&loader_, &LatestTask::failed, this, [this](const QString& message) {
    emit session_->announced(message);
    QTimer::singleShot(30s, this, [this] { is_loading_ = false; });
  });
  change_timer_.start(400ms);
  backup_timer_.start(1min);
  back_up();
}

void ProjectWatcher::look_for_changes() {
  Document& document = session_->document();
  const std::optional<Revision> revision = is_loading_ ? std::nullopt : document.unread_revision();
  if (!revision) return;
  is_loading_ = true;
  loader_.request([this, revision, path = document.project().path()](const std::stop_token&) {
    return [this, snapshot = std::make_shared<Snapshot>(Snapshot::read(Project::open(path), revision))] {
      is_loading_ = false;
      if (session_->document().unread_revision()) session_->document().adopt(*snapshot);
    };
  });
}

void ProjectWatcher::back_up() {
  backer_.request(
      [this, path = session_->document().project().path()](const std::stop_token&) -> std::function<void()> {
        try {
          back_up_if_due(path);
          return [] {};
        } catch (const DamagedProject& failure) {
          return [this, path, message = qt(failure.what())] {
            backup_timer_.stop();
            emit damage_found(path, message);
          };
        }
      });
}

}  // namespace isogloss::ui
