#pragma once

#include <QPainterPath>

#include "core/base/files.h"
#include "ui/map/map_scene.h"
#include "ui/plots/figure_format.h"

namespace isogloss::ui {

/// The part of the plane that is in view.
struct MapViewport {
  QPointF centre;
  /// Pixels to an Earth radius.
  double scale = 100;
  QSizeF size;

  static MapViewport around(const QRectF& bounds, QSizeF room);

  QRectF rect() const { return {{}, size}; }
  QPointF to_screen(QPointF plane) const { return (plane - centre) * scale + rect().center(); }
  QPointF to_plane(QPointF screen) const { return (screen - rect().center()) / scale + centre; }
  QTransform transform() const { return {scale, 0, 0, scale, to_screen({}).x(), to_screen({}).y()}; }
};

double dot_radius(const MapScene& scene, const MapViewport& view);
QPointF dot_position(const Dot& dot, const MapViewport& view, double radius);
/// Along its middle. Empty if its ends are too close.
QPainterPath arrow_path(const Arrow& arrow, const MapViewport& view);

/// All but the legend and the captions.
void paint_map(QPainter& painter, const MapScene& scene, const MapViewport& view);
void paint_image(QPainter& painter, const QImage& image, const QTransform& unit_square_to_screen);

QSizeF legend_size(const MapScene& scene);
void paint_legend(QPainter& painter, const MapScene& scene, QPointF corner);
/// The warning and the credit.
void paint_captions(QPainter& painter, const MapScene& scene, const QRectF& area);

/// As PDF, SVG or PNG, with the legend at its side.
QByteArray render_map(const MapScene& scene, const MapViewport& view, FigureFormat format);
void export_map(const MapScene& scene, const MapViewport& view, const Path& file);

}  // namespace isogloss::ui
