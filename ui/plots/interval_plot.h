#pragma once

#include "core/jobs/scoring.h"
#include "core/jobs/sweep.h"
#include "ui/plots/themed_plot.h"

namespace isogloss::ui {

/// Scores with their 95% intervals, in groups along the x axis. A dash marks each one's majority-class baseline.
class IntervalPlot : public ThemedPlot {
  Q_OBJECT

 public:
  IntervalPlot();

  /// Grouped by the first axis, with a series for each combination of the others.
  void show_sweep(const Experiment& experiment, std::span<const Trial> trials);
  void show_groups(const QString& field, std::span<const GroupScore> groups);
  /// Chooses the score that is plotted.
  QComboBox* make_score_chooser();

  QSize figure_size() const override;

 private:
  struct Point {
    QString group;
    QString series;
    /// None while a run is still to come.
    std::optional<Evaluation> evaluation;
  };

  void draw_content() final;
  Sheet numbers() const override;
  void draw_series(qsizetype place);
  void show_points(const QString& group_title, std::vector<Point> points);

  std::vector<Point> points_;
  QStringList groups_;
  QStringList series_;
  std::size_t score_ = 0;
};

}  // namespace isogloss::ui
