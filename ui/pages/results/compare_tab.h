#pragma once

#include <QWidget>

#include "core/jobs/scoring.h"
#include "ui/session/session.h"
#include "ui/style/text_table.h"

class QComboBox;
class QLabel;

namespace isogloss::ui {

class ConfusionPlot;

/// The selected run beside another, with a paired test and the difference of their matrices.
class CompareTab : public QWidget {
  Q_OBJECT

 public:
  explicit CompareTab(Session& session);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void list_others();
  void compare();
  void show_comparison(const Comparison& comparison, RunId other, RunId selected);
  void show_problem(const QString& text);

  Session* session_;
  QComboBox* other_;
  QLabel* verdict_;
  ConfusionPlot* difference_;
  TextTable* table_;
  QWidget* details_;
  LatestTask comparing_;
};

}  // namespace isogloss::ui
