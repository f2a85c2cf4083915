#pragma once

#include <qcustomplot.h>

#include "core/formats/delimited_text.h"
#include "ui/plots/figure_format.h"

namespace isogloss::ui {

/// A QCustomPlot in the theme's colours, which exports as a figure or as its numbers.
class ThemedPlot : public QCustomPlot {
  Q_OBJECT

 public:
  /// In light colours and at the figure's own size, whatever the window's.
  QByteArray render_as(FigureFormat format);
  void export_to(const Path& file);
  /// Asks for a file, and exports to it.
  QToolButton* make_export_button();

  /// In pixels of 1/96 inch.
  virtual QSize figure_size() const { return {560, 340}; }

 protected:
  ThemedPlot();

  /// Draws the content anew. Subclasses call `redraw` once they are constructed.
  virtual void draw_content() = 0;
  virtual Sheet numbers() const = 0;
  void redraw();
  void changeEvent(QEvent* event) override;

  bool is_exporting() const { return is_exporting_; }
  QSize canvas_size() const { return is_exporting_ ? figure_size() : size(); }
  /// Puts the legend under the axes, or takes it away.
  void show_legend(bool is_shown);

 private:
  QByteArray paint_figure(FigureFormat format);

  bool is_exporting_ = false;
};

}  // namespace isogloss::ui
