#include "ui/pages/dialectometry/speaker_scatter.h"

#include <QToolTip>

#include "ui/base/qt_text.h"
#include "ui/style/class_symbol.h"
#include "ui/style/theme.h"

namespace isogloss::ui {
namespace {

constexpr auto kMarkedGroups = static_cast<qsizetype>(kClassSymbols);
constexpr double kDotReach = 8;

QCPScatterStyle dot_style(qsizetype group, int alpha, double size) {
  const auto [colour, corners] = class_symbol(static_cast<std::size_t>(group));
  const auto cornered = corners == 3 ? QCPScatterStyle::ssTriangle : QCPScatterStyle::ssDiamond;
  return {corners == 0 ? QCPScatterStyle::ssCircle : cornered, with_alpha(colours().surface, alpha / 2),
          with_alpha(colour, alpha), corners == 0 ? size : 1.4 * size};
}

}  // namespace

SpeakerScatter::SpeakerScatter() {
  setObjectName("speaker-scatter");
  setAccessibleName(tr("Speakers by pronunciation"));
  setMinimumSize(320, 240);
  setAutoAddPlottableToLegend(false);
  legend->setWrap(4);
  connect(this, &QCustomPlot::afterLayout, this, &SpeakerScatter::fit_axes);
  redraw();
}

void SpeakerScatter::show_dots(std::vector<Dot> dots, QStringList groups, std::array<double, 2> shares) {
  dots_ = std::move(dots);
  groups_ = std::move(groups);
  xAxis->setLabel(tr("First axis (%1 of the variance)").arg(percent_text(shares[0])));
  yAxis->setLabel(tr("Second axis (%1)").arg(percent_text(shares[1])));
  redraw();
}

void SpeakerScatter::show_selection(std::vector<RecordingId> recordings) {
  selection_ = std::move(recordings);
  redraw();
}

void SpeakerScatter::show_current(std::optional<RecordingId> recording) {
  current_ = recording;
  update();
}

QCPGraph* SpeakerScatter::add_dots(const QCPScatterStyle& style, const std::function<bool(const Dot&)>& is_wanted) {
  QVector<QCPGraphData> places;
  for (const Dot& dot : dots_) {
    if (is_wanted(dot)) places.emplace_back(dot.place.x(), dot.place.y());
  }
  QCPGraph* series = addGraph();
  series->data()->set(places);
  series->setLineStyle(QCPGraph::lsNone);
  series->setAdaptiveSampling(false);
  series->setScatterStyle(style);
  return series;
}

void SpeakerScatter::draw_content() {
  clearPlottables();
  const double size = dots_.size() > 300 ? 7 : 10;
  const auto add_group = [&](qsizetype group) {
    const auto is_member = [&](const Dot& dot) {
      return std::min(dot.group.value_or(kMarkedGroups), kMarkedGroups) == group;
    };
    const auto is_faded = [&](const Dot& dot) { return !selection_.empty() && !is_selected(dot); };
    add_dots(dot_style(group, 45, size), [&](const Dot& dot) { return is_member(dot) && is_faded(dot); });
    return add_dots(dot_style(group, 225, size), [&](const Dot& dot) { return is_member(dot) && !is_faded(dot); });
  };
  QCPGraph* others = add_group(kMarkedGroups);
  const QFontMetrics metrics(legend->font());
  for (qsizetype group = 0; group < std::min(groups_.size(), kMarkedGroups); ++group) {
    QCPGraph* series = add_group(group);
    series->setName(metrics.elidedText(groups_[group], Qt::ElideRight, 100));
    series->addToLegend();
  }
  others->setName(groups_.size() > kMarkedGroups ? tr("others") : tr("no value"));
  if (std::ranges::any_of(dots_, [](const Dot& dot) { return dot.group.value_or(kMarkedGroups) >= kMarkedGroups; }))
    others->addToLegend();
  show_legend(!groups_.empty());
}

/// Both have one scale, so that what looks as far is as far.
void SpeakerScatter::fit_axes() {
  QPolygonF places;
  for (const Dot& dot : dots_) places << dot.place;
  const QRectF bounds = places.boundingRect();
  const QSizeF room = axisRect()->size().expandedTo({1, 1});
  const double per_pixel = 1.08 * std::max({bounds.width() / room.width(), bounds.height() / room.height(), 1e-6});
  xAxis->setRange(bounds.center().x(), per_pixel * room.width(), Qt::AlignCenter);
  yAxis->setRange(bounds.center().y(), per_pixel * room.height(), Qt::AlignCenter);
  axisRect()->update(QCPLayoutElement::upPreparation);
}

Sheet SpeakerScatter::numbers() const {
  Sheet sheet{{"recording", "group", "first axis", "second axis"}};
  sheet.reserve(dots_.size() + 1);
  for (const Dot& dot : dots_)
    sheet.push_back({dot.name.toStdString(), group_of(dot).toStdString(), dot.place.x(), dot.place.y()});
  return sheet;
}

QPointF SpeakerScatter::pixel_of(const Dot& dot) const {
  return {xAxis->coordToPixel(dot.place.x()), yAxis->coordToPixel(dot.place.y())};
}

QPoint SpeakerScatter::position_of(RecordingId recording) const {
  const auto dot = std::ranges::find(dots_, recording, &Dot::recording);
  return dot == dots_.end() ? QPoint() : pixel_of(*dot).toPoint();
}

const SpeakerScatter::Dot* SpeakerScatter::dot_at(QPointF pixel) const {
  const auto reach = [&](const Dot& dot) { return QLineF(pixel, pixel_of(dot)).length(); };
  const auto nearest = std::ranges::min_element(dots_, {}, reach);
  return nearest != dots_.end() && reach(*nearest) <= kDotReach ? &*nearest : nullptr;
}

bool SpeakerScatter::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return ThemedPlot::event(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  const Dot* dot = dot_at(help->pos());
  QToolTip::showText(help->globalPos(),
                     dot == nullptr ? QString() : plain_tool_tip((dot->name + '\n' + group_of(*dot)).trimmed()), this);
  return true;
}

void SpeakerScatter::mousePressEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton) lasso_ = QPolygonF({event->position()});
}

void SpeakerScatter::mouseMoveEvent(QMouseEvent* event) {
  if (lasso_.empty()) return setCursor(dot_at(event->position()) != nullptr ? Qt::PointingHandCursor : Qt::CrossCursor);
  lasso_ << event->position();
  update();
}

void SpeakerScatter::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton || lasso_.empty()) return;
  const QPolygonF lasso = std::exchange(lasso_, {});
  update();
  const bool is_click = lasso.boundingRect().width() + lasso.boundingRect().height() < kDotReach;
  if (const Dot* dot = dot_at(event->position()); is_click && dot != nullptr) return emit clicked(*dot);
  const bool adds = event->modifiers().testFlag(Qt::ShiftModifier);
  std::vector<RecordingId> caught;
  for (const Dot& dot : dots_) {
    if ((adds && is_selected(dot)) || lasso.containsPoint(pixel_of(dot), Qt::WindingFill))
      caught.push_back(dot.recording);
  }
  emit lassoed(caught);
}

void SpeakerScatter::paintEvent(QPaintEvent* event) {
  ThemedPlot::paintEvent(event);
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(colours().text, 1.5));
  if (const QPoint place = current_ ? position_of(*current_) : QPoint(); !place.isNull())
    painter.drawEllipse(QPointF(place), kDotReach, kDotReach);
  painter.setPen(QPen(colours().accent, 1.5, Qt::DashLine));
  painter.setBrush(with_alpha(colours().accent, 30));
  painter.drawPolygon(lasso_, Qt::WindingFill);
}

}  // namespace isogloss::ui
