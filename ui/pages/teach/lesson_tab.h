#pragma once

#include <QWidget>

#include "core/jobs/leak_lesson.h"
#include "ui/session/session.h"

class QLabel;
class QPushButton;

namespace isogloss::ui {

/// One model scored with chunks split at random and then by speaker, a step at a time.
class LessonTab : public QWidget {
  Q_OBJECT

 public:
  explicit LessonTab(Session& session);

 private:
  /// How much has been shown.
  enum class Step : std::uint8_t { Nothing, AtRandom, BySpeaker, Shuffled };

  void go_on();
  void compute();
  void show_step(Step step);
  const TwoScores& scores() const { return step_ == Step::Shuffled ? lesson_.shuffled_labels : lesson_.true_labels; }
  QString moral() const;
  QString facts() const;

  Session* session_;
  LeakLesson lesson_;
  QStringList notes_;
  Step step_ = Step::Nothing;
  QLabel* leaky_;
  QLabel* leaky_caption_;
  QLabel* sound_;
  QLabel* sound_caption_;
  QLabel* moral_;
  QLabel* facts_;
  QPushButton* onward_;
};

}  // namespace isogloss::ui
