#include "ui/plots/themed_plot.h"

#include "ui/base/qt_text.h"
#include "ui/style/file_dialogs.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

ThemedPlot::ThemedPlot() {
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  axisRect()->insetLayout()->take(legend);
  legend->setParent(this);
  legend->setBorderPen(Qt::NoPen);
  legend->setBrush(Qt::NoBrush);
  legend->setIconSize(16, 10);
  legend->setIconTextPadding(10);
  legend->setWrap(3);
  legend->setFillOrder(QCPLegend::foColumnsFirst);
}

void ThemedPlot::show_legend(bool is_shown) {
  if (is_shown == legend->visible()) return;
  legend->setVisible(is_shown);
  if (is_shown) {
    plotLayout()->addElement(1, 0, legend);
    plotLayout()->setRowStretchFactor(1, 0.001);
    legend->setMargins({44, 0, 8, 4});
  } else {
    plotLayout()->take(legend);
    legend->setParent(this);
    plotLayout()->simplify();
  }
}

QByteArray ThemedPlot::render_as(FigureFormat format) {
  if (format == FigureFormat::Csv) return QByteArray::fromStdString(to_csv(numbers()));
  const auto back_to_screen = qScopeGuard([this, label = xAxis->label()] {
    xAxis->setLabel(label);
    is_exporting_ = false;
    redraw();
  });
  for (const QObject* owner = this; owner != nullptr; owner = owner->parent()) {
    if (owner->property(kSyntheticProperty).toBool()) xAxis->setLabel(tr("%1 (synthetic voices)").arg(xAxis->label()));
    if (owner->property(kExploratoryProperty).toBool()) xAxis->setLabel(tr("%1 (exploratory)").arg(xAxis->label()));
  }
  const PrintColours light;
  is_exporting_ = true;
  redraw();
  return paint_figure(format);
}

QByteArray ThemedPlot::paint_figure(FigureFormat format) {
  const QSize area = figure_size();
  return render_figure_on(format, area, accessibleName(), [&](QPaintDevice& device) {
    QCPPainter painter(&device);
    painter.setMode(format == FigureFormat::Png ? QCPPainter::pmNonCosmetic : QCPPainter::pmVectorized);
    toPainter(&painter, area.width(), area.height());
  });
}

void ThemedPlot::export_to(const Path& file) { write_file(file, render_as(figure_format(file)).toStdString()); }

QToolButton* ThemedPlot::make_export_button() {
  auto* action = new QAction(icon("export", &Colours::muted), tr("Export this figure or its numbers…"), this);
  connect(action, &QAction::triggered, this, [this] {
    save_file_as(this, accessibleName(), tr("PDF (*.pdf);;SVG (*.svg);;PNG (*.png);;The numbers (*.csv)"),
                 [this](const Path& file) { export_to(file); });
  });
  QToolButton* button = make_tool_button(action);
  button->setProperty("role", "quiet");
  return button;
}

void ThemedPlot::redraw() {
  setBackground(colours().surface);
  QFont small = drawing_font();
  small.setPointSizeF(0.92 * small.pointSizeF());
  legend->setFont(small);
  legend->setTextColor(colours().muted);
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
  legend->simplify();
  replot(rpQueuedReplot);
}

void ThemedPlot::changeEvent(QEvent* event) {
  QCustomPlot::changeEvent(event);
  if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) redraw();
}

}  // namespace isogloss::ui
