#pragma once

#include <QWidget>

#include "ui/base/latest_task.h"
#include "ui/map/map_painter.h"

namespace isogloss::ui {

/// What the mouse and the keys do on the map. A drag that the tool does not take pans it.
class MapTool {
 public:
  virtual ~MapTool() = default;

  /// Whether it takes a drag that starts here.
  virtual bool grab(QPointF /*position*/) { return false; }
  /// Whether or not a button is down.
  virtual void move(QPointF /*position*/, bool /*is_dragging*/) {}
  virtual void drop(QPointF /*position*/) {}
  virtual void click(QPointF /*position*/) {}
  virtual void double_click(QPointF position) { click(position); }
  virtual void right_click(QPointF /*position*/) {}
  /// Whether it used the key.
  virtual bool press(int /*key*/) { return false; }
  /// Forgets any work in hand.
  virtual void reset() {}
  virtual void paint(QPainter& /*painter*/) const {}
};

/// A scene that pans and zooms. It is painted in the background, larger than the view, so a frame is one copy of a
/// picture however many speakers there are.
class MapView : public QWidget {
  Q_OBJECT

 public:
  MapView();

  void show_scene(MapScene scene);
  const MapScene& scene() const { return *scene_; }
  const MapViewport& viewport() const { return view_; }
  bool is_painted() const { return painted_.scene == scene_ && covers_view(painted_.view); }
  void set_tool(MapTool* tool);
  /// Rings the speaker who is on the deck.
  void set_current(std::optional<std::size_t> speaker);

  /// Until the user pans or zooms, it stays fitted.
  void fit();
  void zoom(double factor) { zoom_at(view_.rect().center(), factor); }
  void centre_on(GeoPoint point);

  QPointF position_of(GeoPoint point) const { return view_.to_screen(to_plane(scene_->projection, point)); }
  /// Off the globe, a point on its edge.
  GeoPoint point_at(QPointF position) const;
  std::optional<std::size_t> speaker_at(QPointF position) const;
  std::vector<std::size_t> speakers_within(const QPolygonF& outline) const;
  const Arrow* arrow_at(QPointF position) const;

  /// Gives the tool tip for a position.
  std::function<QString(QPointF)> describe;

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  enum class Drag : std::uint8_t { None, Undecided, Pan, Tool };

  struct Painting {
    std::shared_ptr<const MapScene> scene;
    MapViewport view;
    QImage image;
  };

  void zoom_at(QPointF position, double factor);
  void pan(QPointF pixels);
  bool covers_view(const MapViewport& painted, double spare = 0) const;
  void request_painting();
  /// `place` is from 0 at the left of the bottom edge to 1 at its right.
  QRectF legend_box(double place) const;
  /// Where it hides the fewest speakers.
  void add_cross_keys();
  void move_cross(QPointF pixels);
  void place_legend();

  std::shared_ptr<const MapScene> scene_;
  MapViewport view_;
  bool is_fitted_ = true;
  double legend_place_ = 0;
  Painting painted_;
  /// With no image.
  Painting requested_;
  std::optional<Dot> current_;
  MapTool* tool_ = nullptr;
  Drag drag_ = Drag::None;
  QPointF drag_from_;
  /// Shown once the keyboard has moved it.
  std::optional<QPointF> cross_;
  LatestTask painting_;
};

}  // namespace isogloss::ui
