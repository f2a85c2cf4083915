#pragma once

#include <QWidget>

#include "core/eval/evaluation.h"

class QLabel;

namespace isogloss::ui {

/// One overall score, with its interval and the majority-class baseline.
class ScoreTile : public QWidget {
  Q_OBJECT

 public:
  ScoreTile(const QString& title, const QString& explanation, double Scores::* score);
  void show_score(const Evaluation& evaluation);

 private:
  double Scores::* score_;
  QLabel* value_;
  QLabel* context_;
};

}  // namespace isogloss::ui
