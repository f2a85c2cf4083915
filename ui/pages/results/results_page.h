#pragma once

#include <QWidget>

#include "ui/pages/results/class_scores_table.h"
#include "ui/pages/results/score_tile.h"
#include "ui/session/session.h"

class QStackedWidget;

namespace isogloss::ui {

class ConfusionPlot;
struct Cell;

/// A run's scores and confusions, and the recordings behind each cell.
class ResultsPage : public QWidget {
  Q_OBJECT

 public:
  explicit ResultsPage(Session& session);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  QLayout* make_heading();
  QLayout* make_tiles();
  QWidget* make_matrix_card();
  void show_run();
  void show_staleness();
  void list_cell(Cell cell);
  void play(int row);

  Session* session_;
  std::optional<RunId> shown_run_;
  std::vector<RunRecording> recordings_;
  Playlist cell_recordings_;
  QLabel* stale_;
  QLabel* verdict_;
  std::vector<ScoreTile*> tiles_;
  ConfusionPlot* matrix_;
  ClassScoresTable* class_scores_;
  QLabel* cell_title_;
  TextTable* cell_list_;
  QStackedWidget* content_;
};

}  // namespace isogloss::ui
