#pragma once

#include <QDeadlineTimer>
#include <QWidget>

#include "core/jobs/relink.h"
#include "ui/base/latest_task.h"
#include "ui/session/session.h"

class QLabel;
class QPushButton;

namespace isogloss::ui {

/// A bar that shows while audio is missing or has changed, with the ways to mend that.
class AudioNotice : public QWidget {
  Q_OBJECT

 public:
  explicit AudioNotice(Session& session);

  void ask_for_folder();
  void relink_from(const Path& folder);

 private:
  void check();
  void show_faults(const AudioCheck& found);
  void list_faults();
  void accept_changes();

  Session* session_;
  AudioCheck faults_;
  QLabel* text_;
  QPushButton* accept_;
  QDeadlineTimer next_check_;
  LatestTask checker_;
};

}  // namespace isogloss::ui
