#include "ui/plots/themed_plot.h"

#include "ui/style/theme.h"

namespace isogloss::ui {

void ThemedPlot::redraw() {
  setBackground(colours().surface);
  QFont small = QApplication::font();
  small.setPointSizeF(0.92 * small.pointSizeF());
  for (QCPAxis* axis : axisRect()->axes()) {
    axis->setBasePen(colours().border);
    axis->setTickPen(Qt::NoPen);
    axis->setSubTicks(false);
    axis->setTickLabelColor(colours().muted);
    axis->setLabelColor(colours().muted);
    axis->setTickLabelFont(small);
    axis->setLabelFont(small);
    axis->grid()->setPen(colours().line);
    axis->grid()->setZeroLinePen(Qt::NoPen);
  }
  draw_content();
  replot(rpQueuedReplot);
}

void ThemedPlot::changeEvent(QEvent* event) {
  QCustomPlot::changeEvent(event);
  if (event->type() == QEvent::PaletteChange) redraw();
}

}  // namespace isogloss::ui
