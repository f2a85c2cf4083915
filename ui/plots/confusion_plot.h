#pragma once

#include <optional>

#include "core/jobs/scoring.h"
#include "ui/plots/themed_plot.h"

namespace isogloss::ui {

struct Cell {
  std::size_t truth = 0;
  std::size_t predicted = 0;

  bool operator==(const Cell&) const = default;
};

struct ClassPair;

/// None if the classes lack either name.
std::optional<Cell> find_cell(std::span<const std::string> classes, const std::optional<ClassPair>& names);

struct MatrixStyle {
  /// Shares of the row in the cells, in place of counts.
  bool shares = false;
  bool by_similarity = false;
};

/// A confusion matrix, or the difference of two, whose cells can be chosen by mouse or arrow keys. It asks for more
/// room as the classes grow, so put it in a scroll area.
class ConfusionPlot : public ThemedPlot {
  Q_OBJECT

 public:
  ConfusionPlot();

  void show_matrix(const QStringList& classes, const Confusion& confusion);
  /// In points of each row's share.
  void show_difference(const Comparison& comparison);
  void set_style(MatrixStyle style);
  /// Without the signal.
  void set_chosen(std::optional<Cell> cell);

  QPoint centre_of(Cell cell) const;
  QSize figure_size() const override;

 signals:
  void cell_chosen(isogloss::ui::Cell cell);

 protected:
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  void draw_content() final;
  Sheet numbers() const override;
  /// In pixels.
  int name_room() const;
  void draw_axes(int cell_width);
  void draw_cell(Cell cell, bool is_crowded);
  QCPItemRect* add_box(Cell cell, double inset);
  /// Of the row, or the change in that.
  double share(Cell cell) const;
  QString text(Cell cell, bool is_crowded) const;
  double place_of(std::size_t label) const;
  std::optional<Cell> cell_at(QPointF position) const;
  void choose(Cell cell);

  QStringList classes_;
  Confusion confusion_;
  /// What `confusion_` is compared with, if anything.
  Confusion baseline_;
  MatrixStyle style_;
  /// The class in each row and column.
  std::vector<std::size_t> order_;
  std::optional<Cell> chosen_;
};

}  // namespace isogloss::ui
