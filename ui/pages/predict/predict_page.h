#pragma once

#include <QWidget>

#include "ui/session/session.h"

class QPushButton;
class QStackedWidget;
class QTabWidget;

namespace isogloss::ui {

/// Puts a run to work: on unlabelled recordings, on doubtful labels, and on new audio.
class PredictPage : public QWidget {
  Q_OBJECT

 public:
  explicit PredictPage(Session& session);

 private:
  void refresh();
  void suggest();

  Session* session_;
  QPushButton* suggest_;
  QTabWidget* tabs_;
  QStackedWidget* content_;
};

}  // namespace isogloss::ui
