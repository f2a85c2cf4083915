#pragma once

#include <QWidget>

#include "core/jobs/quiz.h"
#include "ui/plots/confusion_plot.h"

class QLabel;
class QPushButton;

namespace isogloss::ui {

/// The people's confusion matrix beside the model's, on the same speakers.
class QuizScores : public QWidget {
  Q_OBJECT

 public:
  explicit QuizScores(QPushButton* again);
  void show_quiz(const Quiz& quiz, bool counts_hands);

 signals:
  void speaker_wanted(const isogloss::RunRecording& recording);

 private:
  /// Each time another of those who are in the cell.
  void want_next(const std::function<bool(const Question&)>& is_in_cell);

  Quiz quiz_;
  std::size_t last_heard_ = 0;
  QLabel* people_title_;
  QLabel* model_title_;
  QLabel* note_;
  ConfusionPlot* people_;
  ConfusionPlot* model_;
};

}  // namespace isogloss::ui
