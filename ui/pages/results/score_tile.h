#pragma once

#include <QWidget>

#include "core/eval/evaluation.h"

class QLabel;

namespace isogloss::ui {

/// One overall score, with its interval and the majority-class baseline.
class ScoreTile : public QWidget {
  Q_OBJECT

 public:
  ScoreTile(QString title, const QString& explanation, double Scores::* score);
  void show_score(const Evaluation& evaluation, const QString& unit);

 private:
  double Scores::* score_;
  QString title_;
  QLabel* heading_;
  QLabel* value_;
  QLabel* context_;
};

}  // namespace isogloss::ui
