#pragma once

#include <QWidget>

#include "core/jobs/scoring.h"
#include "ui/pages/results/class_scores_table.h"
#include "ui/pages/results/score_tile.h"
#include "ui/session/session.h"

class QCheckBox;
class QComboBox;
class QPushButton;

namespace isogloss::ui {

class ConfusionPlot;
class TellingButton;
struct Cell;

/// The selected run's scores and confusions, and the recordings behind each cell.
class ConfusionsTab : public QWidget {
  Q_OBJECT

 public:
  explicit ConfusionsTab(Session& session);

 protected:
  /// In the matrix, Space plays the chosen cell.
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  QLayout* make_tiles();
  QWidget* make_matrix_card();
  void show_run();
  /// Scores the run anew, in the background, for the chosen unit and level.
  void rescore();
  void show_scores(RunResults results, Unit unit, const Evaluation& evaluation);
  void show_cell();
  void list_cell(Cell cell);
  void play(int row);

  Session* session_;
  std::optional<RunId> shown_run_;
  RunResults results_;
  Unit unit_ = Unit::Recording;
  Playlist cell_recordings_;
  /// For each of them, the first stretch that the model heard, if it heard only some.
  std::vector<TimeSpan> cell_spans_;
  QLabel* verdict_;
  QPushButton* set_aside_;
  std::vector<ScoreTile*> tiles_;
  QComboBox* units_;
  QCheckBox* parents_;
  ConfusionPlot* matrix_;
  ClassScoresTable* class_scores_;
  QLabel* cell_title_;
  TextTable* cell_list_;
  TellingButton* telling_;
  LatestTask scoring_;
};

}  // namespace isogloss::ui
