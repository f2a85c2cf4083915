#pragma once

#include <QWidget>

#include "core/base/files.h"

class QListWidget;

namespace isogloss::ui {

/// What the window shows with no project open.
class StartPage : public QWidget {
  Q_OBJECT

 public:
  StartPage();

 signals:
  void demo_wanted();
  void tour_wanted();
  void recordings_wanted();
  void project_wanted();
  void recent_chosen(const isogloss::Path& project);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  QListWidget* recent_;
  QWidget* recent_panel_;
};

}  // namespace isogloss::ui
