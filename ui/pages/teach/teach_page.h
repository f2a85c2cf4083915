#pragma once

#include <QWidget>

#include "ui/session/session.h"

class QComboBox;
class QStackedWidget;
class QTabBar;

namespace isogloss::ui {

/// Things to do with a class: a quiz, a student's own voice, and a lesson on leaky splits.
class TeachPage : public QWidget {
  Q_OBJECT

 public:
  explicit TeachPage(Session& session);

 private:
  void refresh();

  Session* session_;
  QTabBar* tabs_;
  QComboBox* runs_;
  QComboBox* fields_;
  /// The tabs' views, and then what stands in for them without a run or without labels.
  QStackedWidget* views_;
};

}  // namespace isogloss::ui
