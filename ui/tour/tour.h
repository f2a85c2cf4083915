#pragma once

#include <QFrame>
#include <QPointer>
#include <QTimer>

#include "ui/tour/tour_steps.h"

class QLabel;
class QPushButton;

namespace isogloss::ui {

class Workbench;

/// A card beside a ring around one real control after another. It takes no focus, and deletes itself at the end.
class Tour : public QFrame {
  Q_OBJECT

 public:
  /// Takes the place of any other, and starts once the project has recordings.
  explicit Tour(Workbench* workbench);
  ~Tour() override;

 private:
  void follow_user();
  void go_to(std::size_t step);
  void go_on();
  void say(const QString& text);
  void point_at(const QWidget* target);

  Workbench* workbench_;
  std::vector<TourStep> steps_;
  /// None while the demo is being made.
  std::optional<std::size_t> step_;
  QPointer<QFrame> ring_;
  QLabel* count_;
  QLabel* title_;
  QLabel* text_;
  QPushButton* leave_;
  QPushButton* next_;
  QTimer timer_;
};

}  // namespace isogloss::ui
