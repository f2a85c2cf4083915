#pragma once

#include <optional>

#include "core/eval/metrics.h"
#include "ui/plots/themed_plot.h"

namespace isogloss::ui {

struct Cell {
  std::size_t truth = 0;
  std::size_t predicted = 0;

  bool operator==(const Cell&) const = default;
};

/// A confusion matrix whose cells can be chosen by mouse or arrow keys. Shading is by share of the row.
class ConfusionPlot : public ThemedPlot {
  Q_OBJECT

 public:
  ConfusionPlot();

  void show_matrix(const QStringList& classes, const Confusion& confusion);
  /// Writes shares of the row in the cells, in place of counts.
  void show_shares(bool shares);
  QPoint centre_of(Cell cell) const;

 signals:
  void cell_chosen(isogloss::ui::Cell cell);

 protected:
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  void draw_content() final;
  void draw_axes();
  void draw_cell(Cell cell, bool has_room_for_text);
  QCPItemRect* add_box(Cell cell, double inset);
  double share_of_row(Cell cell) const;
  std::optional<Cell> cell_at(QPointF position) const;
  void choose(Cell cell);

  QStringList classes_;
  Confusion confusion_;
  bool shares_ = false;
  std::optional<Cell> chosen_;
};

}  // namespace isogloss::ui
