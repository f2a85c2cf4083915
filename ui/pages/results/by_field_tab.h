#pragma once

#include <QWidget>

#include "ui/session/session.h"
#include "ui/style/text_table.h"

class QComboBox;

namespace isogloss::ui {

class IntervalPlot;

/// The selected run's scores for each value of a field, such as sex, age or source.
class ByFieldTab : public QWidget {
  Q_OBJECT

 public:
  explicit ByFieldTab(Session& session);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void refresh();

  Session* session_;
  QComboBox* field_;
  IntervalPlot* plot_;
  TextTable* table_;
  LatestTask scoring_;
};

}  // namespace isogloss::ui
