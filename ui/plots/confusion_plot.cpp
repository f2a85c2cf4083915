#include "ui/plots/confusion_plot.h"

#include <numeric>

#include "ui/qt_text.h"
#include "ui/style/theme.h"

namespace isogloss::ui {
namespace {

double coordinate(std::size_t index) { return static_cast<double>(index); }

}  // namespace

ConfusionPlot::ConfusionPlot() {
  setObjectName("matrix");
  setAccessibleName(tr("Confusion matrix"));
  setFocusPolicy(Qt::StrongFocus);
  setMinimumSize(300, 260);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  xAxis->setLabel(tr("taken for"));
  yAxis->setLabel(tr("labelled as"));
  yAxis->setRangeReversed(true);
  axisRect()->setMinimumMargins({4, 2, 4, 4});
  redraw();
}

void ConfusionPlot::show_matrix(const QStringList& classes, const Confusion& confusion) {
  classes_ = classes;
  confusion_ = confusion;
  chosen_.reset();
  redraw();
}

void ConfusionPlot::show_shares(bool shares) {
  shares_ = shares;
  redraw();
}

void ConfusionPlot::draw_content() {
  clearItems();
  draw_axes();
  const bool has_room_for_text = std::min(width() / 34, height() / 22) >= classes_.size() + 3;
  for (std::size_t truth = 0; truth < confusion_.size(); ++truth) {
    for (std::size_t predicted = 0; predicted < confusion_.size(); ++predicted)
      draw_cell({truth, predicted}, has_room_for_text);
  }
  if (chosen_) add_box(*chosen_, 0.03)->setPen(QPen(colours().text, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
}

void ConfusionPlot::draw_axes() {
  const QFontMetrics metrics(xAxis->tickLabelFont());
  const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
  int widest = 0;
  for (int label = 0; label < classes_.size(); ++label) {
    const QString text = metrics.elidedText(classes_[label], Qt::ElideRight, 110);
    ticker->addTick(label, text);
    widest = std::max(widest, metrics.horizontalAdvance(text));
  }
  for (QCPAxis* axis : {xAxis, yAxis}) {
    axis->setTicker(ticker);
    axis->setRange(-0.5, coordinate(confusion_.size()) - 0.5);
    axis->setBasePen(Qt::NoPen);
    axis->grid()->setVisible(false);
  }
  xAxis->setTickLabelRotation((widest + 6) * classes_.size() > width() - widest - 40 ? -30 : 0);
}

QCPItemRect* ConfusionPlot::add_box(Cell cell, double inset) {
  auto* box = new QCPItemRect(this);
  box->topLeft->setCoords(coordinate(cell.predicted) - 0.5 + inset, coordinate(cell.truth) - 0.5 + inset);
  box->bottomRight->setCoords(coordinate(cell.predicted) + 0.5 - inset, coordinate(cell.truth) + 0.5 - inset);
  return box;
}

void ConfusionPlot::draw_cell(Cell cell, bool has_room_for_text) {
  const std::size_t count = confusion_[cell.truth][cell.predicted];
  if (count == 0 && !has_room_for_text) return;
  const double share = share_of_row(cell);
  // The square root keeps rare confusions visible.
  const double strength = std::sqrt(share);
  const QColor hue = cell.truth == cell.predicted ? colours().accent : class_colour(5);
  QCPItemRect* box = add_box(cell, 0);
  box->setPen(QPen(colours().surface, has_room_for_text ? 2 : 0));
  box->setBrush(count == 0 ? colours().window : with_alpha(hue, static_cast<int>(255 * strength)));
  if (!has_room_for_text) return;
  auto* text = new QCPItemText(this);
  text->position->setCoords(coordinate(cell.predicted), coordinate(cell.truth));
  text->setFont(QApplication::font());
  text->setText(shares_ ? percent_text(share) : QString::number(count));
  const QColor ink = strength > 0.72 ? colours().on_accent : colours().text;
  text->setColor(count == 0 ? colours().faint : ink);
}

double ConfusionPlot::share_of_row(Cell cell) const {
  const auto& counts = confusion_[cell.truth];
  return static_cast<double>(counts[cell.predicted]) /
         std::max(1.0, std::accumulate(counts.begin(), counts.end(), 0.0));
}

QPoint ConfusionPlot::centre_of(Cell cell) const {
  return QPointF(xAxis->coordToPixel(coordinate(cell.predicted)), yAxis->coordToPixel(coordinate(cell.truth)))
      .toPoint();
}

std::optional<Cell> ConfusionPlot::cell_at(QPointF position) const {
  const long column = std::lround(xAxis->pixelToCoord(position.x()));
  const long line = std::lround(yAxis->pixelToCoord(position.y()));
  if (std::min(column, line) < 0 || std::max(column, line) >= std::ssize(confusion_)) return std::nullopt;
  return Cell{static_cast<std::size_t>(line), static_cast<std::size_t>(column)};
}

void ConfusionPlot::choose(Cell cell) {
  chosen_ = cell;
  redraw();
  emit cell_chosen(cell);
}

void ConfusionPlot::mousePressEvent(QMouseEvent* event) {
  if (const auto cell = cell_at(event->position())) choose(*cell);
}

void ConfusionPlot::mouseMoveEvent(QMouseEvent* event) {
  const auto cell = cell_at(event->position());
  setCursor(cell ? Qt::PointingHandCursor : Qt::ArrowCursor);
  if (!cell) return setToolTip({});
  setToolTip(plain_tool_tip(tr("%1 taken for %2: %3 (%4 of the row)")
                                .arg(classes_[to_row(cell->truth)], classes_[to_row(cell->predicted)],
                                     QString::number(confusion_[cell->truth][cell->predicted]),
                                     percent_text(share_of_row(*cell)))));
}

void ConfusionPlot::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (key < Qt::Key_Left || key > Qt::Key_Down || confusion_.empty()) return ThemedPlot::keyPressEvent(event);
  if (!chosen_) return choose({});
  Cell cell = *chosen_;
  std::size_t& moved = key == Qt::Key_Left || key == Qt::Key_Right ? cell.predicted : cell.truth;
  moved = (moved + (key == Qt::Key_Right || key == Qt::Key_Down ? 1 : confusion_.size() - 1)) % confusion_.size();
  choose(cell);
}

void ConfusionPlot::resizeEvent(QResizeEvent* event) {
  ThemedPlot::resizeEvent(event);
  redraw();
}

}  // namespace isogloss::ui
