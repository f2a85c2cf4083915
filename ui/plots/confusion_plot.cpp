#include "ui/plots/confusion_plot.h"

#include <numeric>

#include "core/eval/class_order.h"
#include "ui/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/style/theme.h"

namespace isogloss::ui {
namespace {

constexpr int kNameRoom = 150;
constexpr QSize kSmallestCell(22, 16);

}  // namespace

std::optional<Cell> find_cell(std::span<const std::string> classes, const std::optional<ClassPair>& names) {
  if (!names) return std::nullopt;
  const auto place_of = [&](const std::string& name) {
    return static_cast<std::size_t>(std::ranges::find(classes, name) - classes.begin());
  };
  const Cell cell{place_of(names->truth), place_of(names->predicted)};
  return std::max(cell.truth, cell.predicted) < classes.size() ? std::optional(cell) : std::nullopt;
}

ConfusionPlot::ConfusionPlot() {
  setAccessibleName(tr("Confusion matrix"));
  setFocusPolicy(Qt::StrongFocus);
  xAxis->setLabel(tr("taken for"));
  yAxis->setLabel(tr("labelled as"));
  yAxis->setRangeReversed(true);
  axisRect()->setMinimumMargins({4, 2, 4, 4});
  redraw();
}

void ConfusionPlot::show_matrix(const QStringList& classes, const Confusion& confusion) {
  classes_ = classes;
  confusion_ = confusion;
  baseline_.clear();
  chosen_.reset();
  setMinimumSize(kSmallestCell * static_cast<int>(classes.size()) + QSize(kNameRoom, kNameRoom - 30));
  set_style(style_);
}

void ConfusionPlot::show_difference(const Comparison& comparison) {
  show_matrix(qt_list(comparison.classes), comparison.second.confusion);
  baseline_ = comparison.first.confusion;
  redraw();
}

void ConfusionPlot::set_style(MatrixStyle style) {
  style_ = style;
  order_.resize(confusion_.size());
  std::iota(order_.begin(), order_.end(), 0);
  if (style.by_similarity) order_ = order_by_similarity(confusion_);
  redraw();
}

QSize ConfusionPlot::figure_size() const {
  const int count = std::max(1, to_row(order_.size()));
  const int side = count * std::clamp(440 / count, kSmallestCell.width(), 90);
  return {side + kNameRoom - 20, side + 80};
}

void ConfusionPlot::draw_content() {
  clearItems();
  const int cell_width = (canvas_size().width() - name_room() - 40) / std::max(1, to_row(order_.size()));
  draw_axes(cell_width);
  for (const std::size_t truth : order_) {
    for (const std::size_t predicted : order_) draw_cell({truth, predicted}, cell_width < 34);
  }
  if (chosen_ && !is_exporting())
    add_box(*chosen_, 0.03)->setPen(QPen(colours().text, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
}

int ConfusionPlot::name_room() const {
  const QFontMetrics metrics(xAxis->tickLabelFont());
  int widest = 0;
  for (const QString& name : classes_) widest = std::max(widest, metrics.horizontalAdvance(name) + 1);
  return std::min(widest, is_exporting() ? 220 : std::max(kNameRoom - 20, canvas_size().width() / 3));
}

void ConfusionPlot::draw_axes(int cell_width) {
  const QFontMetrics metrics(xAxis->tickLabelFont());
  const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
  const int room = name_room();
  for (const std::size_t label : order_) {
    const QString name = metrics.elidedText(classes_[to_row(label)], Qt::ElideMiddle, room);
    ticker->addTick(place_of(label), name);
  }
  for (QCPAxis* axis : {xAxis, yAxis}) {
    axis->setTicker(ticker);
    axis->setRange(-0.5, static_cast<double>(order_.size()) - 0.5);
    axis->setBasePen(Qt::NoPen);
    axis->grid()->setVisible(false);
  }
  const int slant = cell_width < 34 ? -60 : -30;
  xAxis->setTickLabelRotation(room + 6 > cell_width ? slant : 0);
}

QCPItemRect* ConfusionPlot::add_box(Cell cell, double inset) {
  auto* box = new QCPItemRect(this);
  box->topLeft->setCoords(place_of(cell.predicted) - 0.5 + inset, place_of(cell.truth) - 0.5 + inset);
  box->bottomRight->setCoords(place_of(cell.predicted) + 0.5 - inset, place_of(cell.truth) + 0.5 - inset);
  return box;
}

void ConfusionPlot::draw_cell(Cell cell, bool is_crowded) {
  // The square root keeps rare confusions visible.
  const double strength = std::sqrt(std::abs(share(cell)));
  if (strength == 0 && order_.size() > 60) return;
  const bool is_good = (cell.truth == cell.predicted) == (share(cell) > 0);
  QCPItemRect* box = add_box(cell, 0);
  box->setPen(QPen(colours().surface, is_crowded ? 1 : 2));
  box->setBrush(strength == 0
                    ? colours().window
                    : with_alpha(is_good ? colours().accent : class_colour(5), static_cast<int>(255 * strength)));
  if (strength == 0 && is_crowded) return;
  QFont lettering = drawing_font();
  if (is_crowded) lettering.setPointSizeF(0.78 * lettering.pointSizeF());
  auto* label = new QCPItemText(this);
  label->position->setCoords(place_of(cell.predicted), place_of(cell.truth));
  label->setFont(lettering);
  label->setText(text(cell, is_crowded));
  const QColor ink = strength > 0.72 ? colours().on_accent : colours().text;
  label->setColor(strength == 0 ? colours().faint : ink);
}

double ConfusionPlot::share(Cell cell) const {
  return row_share(confusion_, cell.truth, cell.predicted) -
         (baseline_.empty() ? 0 : row_share(baseline_, cell.truth, cell.predicted));
}

QString ConfusionPlot::text(Cell cell, bool is_crowded) const {
  const long points = std::lround(100 * share(cell));
  if (!baseline_.empty()) return points == 0 ? "0" : QString::asprintf("%+ld", points);
  if (!style_.shares) return QString::number(confusion_[cell.truth][cell.predicted]);
  return percent_text(share(cell)).chopped(is_crowded ? 1 : 0);
}

Sheet ConfusionPlot::numbers() const {
  Sheet sheet{{"labelled as, taken for"}};
  for (const std::size_t truth : order_) {
    sheet.front().emplace_back(classes_[to_row(truth)].toStdString());
    sheet.push_back({sheet.front().back()});
    for (const std::size_t predicted : order_) {
      sheet.back().emplace_back(style_.shares || !baseline_.empty()
                                    ? share({truth, predicted})
                                    : static_cast<double>(confusion_[truth][predicted]));
    }
  }
  return sheet;
}

double ConfusionPlot::place_of(std::size_t label) const {
  return static_cast<double>(std::ranges::find(order_, label) - order_.begin());
}

QPoint ConfusionPlot::centre_of(Cell cell) const {
  return QPointF(xAxis->coordToPixel(place_of(cell.predicted)), yAxis->coordToPixel(place_of(cell.truth))).toPoint();
}

std::optional<Cell> ConfusionPlot::cell_at(QPointF position) const {
  const long column = std::lround(xAxis->pixelToCoord(position.x()));
  const long line = std::lround(yAxis->pixelToCoord(position.y()));
  if (std::min(column, line) < 0 || std::max(column, line) >= std::ssize(order_)) return std::nullopt;
  return Cell{order_[static_cast<std::size_t>(line)], order_[static_cast<std::size_t>(column)]};
}

void ConfusionPlot::set_chosen(std::optional<Cell> cell) {
  if (std::exchange(chosen_, cell) != cell) redraw();
}

void ConfusionPlot::choose(Cell cell) {
  set_chosen(cell);
  emit cell_chosen(cell);
}

void ConfusionPlot::mousePressEvent(QMouseEvent* event) {
  if (const auto cell = cell_at(event->position()); cell && baseline_.empty()) choose(*cell);
}

void ConfusionPlot::mouseMoveEvent(QMouseEvent* event) {
  const auto cell = cell_at(event->position());
  setCursor(cell && baseline_.empty() ? Qt::PointingHandCursor : Qt::ArrowCursor);
  if (!cell) return setToolTip({});
  const auto describe = [&](const Confusion& counts) {
    return tr("%1 (%2 of the row)")
        .arg(counts[cell->truth][cell->predicted])
        .arg(percent_text(row_share(counts, cell->truth, cell->predicted)));
  };
  const QString amount = baseline_.empty() ? describe(confusion_) : describe(baseline_) + " → " + describe(confusion_);
  setToolTip(plain_tool_tip(
      tr("%1 taken for %2: %3").arg(classes_[to_row(cell->truth)], classes_[to_row(cell->predicted)], amount)));
}

void ConfusionPlot::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (key < Qt::Key_Left || key > Qt::Key_Down || order_.empty() || !baseline_.empty())
    return ThemedPlot::keyPressEvent(event);
  if (!chosen_) return choose({order_.front(), order_.front()});
  Cell cell = *chosen_;
  std::size_t& moved = key == Qt::Key_Left || key == Qt::Key_Right ? cell.predicted : cell.truth;
  const std::size_t step = key == Qt::Key_Right || key == Qt::Key_Down ? 1 : order_.size() - 1;
  moved = order_[(static_cast<std::size_t>(place_of(moved)) + step) % order_.size()];
  choose(cell);
}

void ConfusionPlot::resizeEvent(QResizeEvent* event) {
  ThemedPlot::resizeEvent(event);
  redraw();
}

}  // namespace isogloss::ui
