#include "ui/pages/map/map_view.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include "ui/base/qt_text.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

/// Pixels painted beyond each side of the view.
constexpr double kPaintedMargin = 240;
constexpr double kCrossStep = 8;
constexpr double kPanStep = 80;

QPointF direction_of(int arrow_key) {
  constexpr std::array<QPointF, 4> kDirections{{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};
  return kDirections.at(to_index(arrow_key - Qt::Key_Left));
}

}  // namespace

MapView::MapView() : scene_(std::make_shared<MapScene>(MapScene{.colours = colours()})) {
  setObjectName("map");
  setAccessibleName(tr("Map"));
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setMinimumSize(320, 240);
  add_cross_keys();
}

void MapView::add_cross_keys() {
  for (const Qt::Key key : {Qt::Key_Left, Qt::Key_Up, Qt::Key_Right, Qt::Key_Down}) {
    make_action(this, tr("Move the cross, which stands in for the mouse"), {Qt::SHIFT | key},
                [this, key] { move_cross(kCrossStep * direction_of(key)); });
  }
  make_action(this, tr("Click at the cross"), {Qt::Key_C}, [this] {
    move_cross({});
    tool_->click(*cross_);
  });
  make_action(this, tr("Start or end a drag at the cross"), {Qt::Key_X}, [this] {
    move_cross({});
    if (std::exchange(drag_, Drag::None) == Drag::Tool) return tool_->drop(*cross_);
    if (tool_->grab(*cross_)) drag_ = Drag::Tool;
  });
}

void MapView::move_cross(QPointF pixels) {
  const QPointF moved = cross_.value_or(view_.rect().center()) + pixels;
  cross_ = {std::clamp<double>(moved.x(), 0, width()), std::clamp<double>(moved.y(), 0, height())};
  tool_->move(*cross_, drag_ == Drag::Tool);
  update();
}

void MapView::show_scene(MapScene scene) {
  if (scene.projection != scene_->projection) {
    painted_ = {};
    painting_.cancel();
    is_fitted_ = true;
    if (tool_ != nullptr) set_tool(tool_);
  }
  const bool has_other_speakers = scene.dots.size() != scene_->dots.size();
  scene_ = std::make_shared<MapScene>(std::move(scene));
  if (is_fitted_ && (has_other_speakers || !painted_.scene)) fit();
  place_legend();
  update();
}

void MapView::set_tool(MapTool* tool) {
  tool_ = tool;
  tool_->reset();
  drag_ = Drag::None;
  update();
}

void MapView::set_current(std::optional<std::size_t> speaker) {
  const auto dot = std::ranges::find_if(scene_->dots, [&](const Dot& item) { return item.speaker == speaker; });
  current_ = dot == scene_->dots.end() ? std::nullopt : std::optional(*dot);
  update();
}

void MapView::fit() {
  view_ = MapViewport::around(scene_->bounds(), size());
  is_fitted_ = true;
  place_legend();
  update();
}

QRectF MapView::legend_box(double place) const {
  const QSizeF room = legend_size(*scene_);
  const double above_credit = place > 0 ? 26 : 8;
  return {{8 + place * (width() - room.width() - 16), std::max(8.0, height() - room.height() - above_credit)}, room};
}

void MapView::place_legend() {
  const auto speakers_hidden = [this](double place) {
    const QRectF box = legend_box(place);
    return std::ranges::count_if(scene_->dots,
                                 [&](const Dot& dot) { return box.contains(view_.to_screen(dot.position)); });
  };
  legend_place_ = std::ranges::min({legend_place_, 0.0, 1.0, 0.4, 0.5, 0.6, 0.7}, {}, speakers_hidden);
}

void MapView::centre_on(GeoPoint point) { pan(view_.rect().center() - position_of(point)); }

void MapView::zoom_at(QPointF position, double factor) {
  const QPointF fixed = view_.to_plane(position);
  view_.scale = std::clamp(view_.scale * factor, 60.0, 300'000.0);
  pan(position - view_.to_screen(fixed));
}

void MapView::pan(QPointF pixels) {
  const QPointF centre = view_.centre - pixels / view_.scale;
  view_.centre = {std::clamp(centre.x(), -3.2, 3.2), std::clamp(centre.y(), -2.5, 2.5)};
  is_fitted_ = false;
  update();
}

GeoPoint MapView::point_at(QPointF position) const {
  for (QPointF plane = view_.to_plane(position);; plane *= 0.998) {
    if (const auto point = scene_->projection.inverse({plane.x(), plane.y()})) return *point;
  }
}

std::optional<std::size_t> MapView::speaker_at(QPointF position) const {
  const double radius = dot_radius(*scene_, view_);
  double nearest = (radius + 4) * (radius + 4);
  std::optional<std::size_t> speaker;
  for (const Dot& dot : scene_->dots) {
    const QPointF offset = dot_position(dot, view_, radius) - position;
    if (QPointF::dotProduct(offset, offset) > nearest) continue;
    nearest = QPointF::dotProduct(offset, offset);
    speaker = dot.speaker;
  }
  return speaker;
}

std::vector<std::size_t> MapView::speakers_within(const QPolygonF& outline) const {
  const QRectF bounds = outline.boundingRect();
  const double radius = dot_radius(*scene_, view_);
  std::vector<std::size_t> speakers;
  for (const Dot& dot : scene_->dots) {
    const QPointF position = dot_position(dot, view_, radius);
    if (bounds.contains(position) && outline.containsPoint(position, Qt::WindingFill)) speakers.push_back(dot.speaker);
  }
  return speakers;
}

const Arrow* MapView::arrow_at(QPointF position) const {
  QPainterPathStroker stroker;
  stroker.setWidth(10);
  const Arrow* topmost = nullptr;
  for (const Arrow& arrow : scene_->arrows) {
    if (stroker.createStroke(arrow_path(arrow, view_)).contains(position)) topmost = &arrow;
  }
  return topmost;
}

bool MapView::covers_view(const MapViewport& painted, double spare) const {
  const QRectF area(view_.to_screen(painted.to_plane({})), painted.size);
  return painted.scale == view_.scale && area.contains(view_.rect().adjusted(-spare, -spare, spare, spare));
}

void MapView::request_painting() {
  if (requested_.scene == scene_ && covers_view(requested_.view, kPaintedMargin / 2)) return;
  requested_ = {scene_, {view_.centre, view_.scale, view_.size + 2 * QSizeF(kPaintedMargin, kPaintedMargin)}};
  painting_.request([this, asked = requested_, density = devicePixelRatio()](const std::stop_token&) {
    Painting made = asked;
    made.image = QImage((asked.view.size * density).toSize(), QImage::Format_RGB32);
    made.image.setDevicePixelRatio(density);
    QPainter painter(&made.image);
    paint_map(painter, *asked.scene, asked.view);
    painter.end();
    return [this, made] {
      painted_ = made;
      update();
    };
  });
}

void MapView::paintEvent(QPaintEvent* /*event*/) {
  request_painting();
  QPainter painter(this);
  if (!covers_view(painted_.view)) painter.fillRect(rect(), colours().window);
  const QPointF corner = view_.to_screen(painted_.view.to_plane({}));
  if (painted_.view.scale == view_.scale) {
    painter.drawImage(corner.toPoint(), painted_.image);
  } else {
    painter.drawImage(QRectF(corner, painted_.view.size * view_.scale / painted_.view.scale), painted_.image);
  }
  painter.setRenderHint(QPainter::Antialiasing);
  if (current_) {
    const double radius = dot_radius(*scene_, view_);
    painter.setPen(QPen(colours().accent, 2.5));
    painter.drawEllipse(dot_position(*current_, view_, radius), radius + 6, radius + 6);
  }
  if (tool_ != nullptr) tool_->paint(painter);
  painter.setPen(QPen(colours().text, 1.5));
  for (const QPointF arm : {QPointF(10, 0), QPointF(0, 10)}) {
    if (cross_) painter.drawLine(*cross_ - arm, *cross_ + arm);
  }
  paint_legend(painter, *scene_, legend_box(legend_place_).topLeft());
  paint_captions(painter, *scene_, rect());
}

void MapView::resizeEvent(QResizeEvent* /*event*/) {
  view_.size = size();
  if (is_fitted_) fit();
}

bool MapView::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip || !describe) return QWidget::event(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  const QString text = describe(help->pos());
  QToolTip::showText(help->globalPos(), text.isEmpty() ? text : plain_tool_tip(text), this,
                     QRect(help->pos() - QPoint(3, 3), QSize(7, 7)));
  return true;
}

void MapView::mousePressEvent(QMouseEvent* event) {
  cross_.reset();
  drag_from_ = event->position();
  drag_ = event->button() == Qt::LeftButton ? Drag::Undecided : Drag::Pan;
  if (event->button() == Qt::RightButton) tool_->right_click(drag_from_);
  update();
}

void MapView::mouseMoveEvent(QMouseEvent* event) {
  const QPointF position = event->position();
  if (drag_ == Drag::Undecided) {
    if ((position - drag_from_).manhattanLength() < 4) return;
    drag_ = tool_->grab(drag_from_) ? Drag::Tool : Drag::Pan;
  }
  if (drag_ == Drag::Pan) return pan(position - std::exchange(drag_from_, position));
  tool_->move(position, drag_ == Drag::Tool);
  update();
}

void MapView::mouseReleaseEvent(QMouseEvent* event) {
  const Drag ended = std::exchange(drag_, Drag::None);
  if (ended == Drag::Undecided) tool_->click(event->position());
  if (ended == Drag::Tool) tool_->drop(event->position());
  update();
}

void MapView::mouseDoubleClickEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton) tool_->double_click(event->position());
  update();
}

void MapView::wheelEvent(QWheelEvent* event) {
  zoom_at(event->position(), std::pow(1.3, event->angleDelta().y() / 120.0));
}

void MapView::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (key >= Qt::Key_Left && key <= Qt::Key_Down) return pan(-kPanStep * direction_of(key));
  if (key == Qt::Key_Escape) return set_tool(tool_);
  if (!tool_->press(key)) QWidget::keyPressEvent(event);
  update();
}

}  // namespace isogloss::ui
