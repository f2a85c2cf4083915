#pragma once

#include <QWidget>

#include "core/jobs/sweep.h"
#include "ui/session/session.h"
#include "ui/style/text_table.h"

class QComboBox;
class QLabel;
class QPushButton;
class QStackedWidget;

namespace isogloss::ui {

class IntervalPlot;

/// The project's sweeps: their chart, their winner, and the runs that are still to do.
class SweepsPage : public QWidget {
  Q_OBJECT

 public:
  explicit SweepsPage(Session& session);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  QLayout* make_heading();
  const Experiment* chosen() const;
  void list_experiments();
  void load_trials();
  void show_trials(const Experiment& experiment, std::vector<Trial> trials, const QString& explanation);
  void update_resume();
  void run_file();
  void merge_copy();

  Session* session_;
  std::vector<Experiment> experiments_;
  std::vector<Trial> trials_;
  QComboBox* chooser_;
  QPushButton* resume_;
  QLabel* winner_;
  IntervalPlot* chart_;
  TextTable* table_;
  QStackedWidget* content_;
  LatestTask loading_;
};

}  // namespace isogloss::ui
