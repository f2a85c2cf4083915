#pragma once

#include <QTimer>

#include "ui/base/latest_task.h"
#include "ui/session/session.h"

namespace isogloss::ui {

/// Keeps the document up with what other programs write to its file, and has backups made, both in the background.
class ProjectWatcher : public QObject {
  Q_OBJECT

 public:
  explicit ProjectWatcher(Session& session);

 signals:
  void damage_found(const isogloss::Path& project, const QString& message);

 private:
  void look_for_changes();
  void back_up();

  Session* session_;
  bool is_loading_ = false;
  /// The last, which is not told again.
  QString backup_failure_;
  QTimer change_timer_;
  QTimer backup_timer_;
  LatestTask loader_;
  LatestTask backer_;
};

}  // namespace isogloss::ui
