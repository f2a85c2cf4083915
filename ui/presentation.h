#pragma once

#include <QAction>

namespace isogloss::ui {

/// A switch that fills the screen with the window, in type that can be read from the back of a room. It ends when the
/// window is closed, so that the next start is an ordinary one.
class PresentationAction : public QAction {
  Q_OBJECT

 public:
  explicit PresentationAction(QWidget* window);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void fit_type();

  QWidget* window_;
};

}  // namespace isogloss::ui
