#include "ui/map/map_painter.h"

#include <QPaintEngine>
#include <QPainter>
#include <mutex>

#include "core/geo/outlines.h"
#include "core/geo/shipped_data.h"
#include "ui/base/qt_text.h"
#include "ui/map/scaling_colours.h"
#include "ui/plots/figure_format.h"

namespace isogloss::ui {
namespace {

constexpr double kLegendPadding = 9;
constexpr double kLegendIndent = 20;
constexpr double kLegendTextRoom = 210;
constexpr int kScalingKeySteps = 6;
constexpr double kScalingKeyStep = 11;

struct BaseMap {
  Projection projection;
  std::vector<PlanePolygon> sea;
  std::vector<PlanePolygon> countries;
  std::vector<PlanePolygon> states;
};

std::vector<PlanePolygon> outlines_in_plane(const Projection& projection, const std::vector<MapRegion>& outlines) {
  std::vector<PlanePolygon> polygons;
  for (const MapRegion& outline : outlines)
    std::ranges::move(to_plane(projection, outline.shape), std::back_inserter(polygons));
  return polygons;
}

/// The last one is kept.
std::shared_ptr<const BaseMap> base_map(const Projection& projection) {
  static std::mutex mutex;
  static std::shared_ptr<const BaseMap> last;
  const std::scoped_lock lock(mutex);
  if (last && last->projection == projection) return last;
  const Shape globe{{{{-90, -180}, {-90, 180}, {90, 180}, {90, -180}}}};
  const QRectF all(-9, -9, 18, 18);
  last = std::make_shared<BaseMap>(
      BaseMap{projection,
              projection.kind == ProjectionKind::LambertAzimuthal ? std::vector{PlanePolygon{{all}, all}}
                                                                  : to_plane(projection, globe),
              outlines_in_plane(projection, country_outlines()), outlines_in_plane(projection, state_outlines())});
  return last;
}

/// Without the corners that could not be seen: those too close together, and those that stay off one side.
QPolygonF visible_corners(const QPolygonF& ring, const MapViewport& view) {
  const QRectF area = view.rect().adjusted(-8, -8, 8, 8);
  const auto sides_of = [&](QPointF point) {
    return (point.x() < area.left() ? 1 : 0) | (point.x() > area.right() ? 2 : 0) | (point.y() < area.top() ? 4 : 0) |
           (point.y() > area.bottom() ? 8 : 0);
  };
  QPolygonF kept;
  for (const QPointF corner : ring) {
    const QPointF point = view.to_screen(corner);
    const qsizetype count = kept.size();
    if (count > 0 && (point - kept.back()).manhattanLength() < 0.7) continue;
    if (count > 1 && (sides_of(point) & sides_of(kept.back()) & sides_of(kept[count - 2])) != 0) kept.pop_back();
    kept << point;
  }
  return kept;
}

void paint_polygons(QPainter& painter, const std::vector<PlanePolygon>& polygons, const MapViewport& view,
                    const QBrush& brush, const QPen& pen) {
  const QRectF seen(view.to_plane({}), view.size / view.scale);
  painter.setBrush(brush);
  painter.setPen(pen);
  for (const PlanePolygon& polygon : polygons) {
    if (!polygon.bounds.intersects(seen)) continue;
    QPainterPath path;
    for (const QPolygonF& ring : polygon.rings) {
      path.addPolygon(visible_corners(ring, view));
      path.closeSubpath();
    }
    painter.drawPath(path);
  }
}

QColor blend(const QColor& one, const QColor& other, float share) {
  return QColor::fromRgbF(std::lerp(one.redF(), other.redF(), share), std::lerp(one.greenF(), other.greenF(), share),
                          std::lerp(one.blueF(), other.blueF(), share));
}

void paint_ground(QPainter& painter, const MapScene& scene, const MapViewport& view) {
  const Colours& c = scene.colours;
  const auto base = base_map(scene.projection);
  const bool is_dark = c.surface.lightness() < 128;
  painter.fillRect(view.rect(), c.surface);
  paint_polygons(painter, base->sea, view, is_dark ? c.window.darker(115) : blend(c.window, 0x56b4e9, 0.13F),
                 Qt::NoPen);
  paint_polygons(painter, base->countries, view, is_dark ? blend(c.surface, c.line, 0.6F) : c.surface, Qt::NoPen);
  paint_image(painter, scene.image, scene.image_place * view.transform());
  if (view.scale > 350) paint_polygons(painter, base->states, view, Qt::NoBrush, QPen(c.border, 0.5));
  paint_polygons(painter, base->countries, view, Qt::NoBrush, QPen(c.faint, 0.5));
  for (std::size_t index = 0; index < scene.regions->size(); ++index) {
    const bool is_coloured = !scene.region_colours.empty();
    const QColor colour = is_coloured ? scene.region_colours[index] : c.muted;
    paint_polygons(painter, (*scene.regions)[index].polygons, view, with_alpha(colour, is_coloured ? 42 : 12),
                   QPen(colour, 1.3, Qt::SolidLine, Qt::RoundCap, Qt::BevelJoin));
  }
}

void paint_symbol(QPainter& painter, int corners, QPointF centre, double radius) {
  if (corners == 0) return painter.drawEllipse(centre, radius, radius);
  QPolygonF shape;
  for (int corner = 0; corner < corners; ++corner)
    shape << centre + QLineF::fromPolar(radius * (corners == 3 ? 1.4 : 1.25), 90 + 360.0 * corner / corners).p2();
  painter.drawPolygon(shape);
}

void paint_marker(QPainter& painter, const Marker& marker, QPointF centre, double radius, const Colours& c) {
  const auto ink = [&](Symbol symbol) { return with_alpha(symbol.colour, marker.is_strong ? 255 : 90); };
  const QPen edge = marker.is_strong && radius > 2 ? QPen(c.surface, 0.7) : QPen(Qt::NoPen);
  if (!marker.is_strong) radius *= 0.8;
  if (marker.is_selected) {
    painter.setPen(QPen(c.text, 1.2));
    painter.setBrush(Qt::NoBrush);
    paint_symbol(painter, 0, centre, (marker.ring ? 1.75 : 1) * radius + 1.4);
  }
  painter.setPen(edge);
  if (marker.ring) {
    painter.setBrush(ink(*marker.ring));
    paint_symbol(painter, marker.ring->corners, centre, 1.75 * radius);
  }
  painter.setBrush(marker.is_precise ? ink(marker.symbol) : with_alpha(c.surface, marker.is_strong ? 255 : 0));
  if (!marker.is_precise) painter.setPen(QPen(ink(marker.symbol), 0.42 * radius));
  paint_symbol(painter, marker.symbol.corners, centre, marker.is_precise ? radius : 0.75 * radius);
}

void paint_dots(QPainter& painter, const MapScene& scene, const MapViewport& view) {
  const double radius = dot_radius(scene, view);
  const int reach = static_cast<int>(2.5 * radius) + 3;
  const QRectF area = view.rect().adjusted(-reach, -reach, reach, reach);
  // Stamping a picture of each marker is many times quicker than drawing it.
  const bool stamps = scene.dots.size() > 5000 && painter.paintEngine()->type() == QPaintEngine::Raster;
  const double density = painter.device()->devicePixelRatio();
  std::map<Marker, QImage> pictures;
  for (const Dot& dot : scene.dots) {
    const QPointF centre = dot_position(dot, view, radius);
    if (!area.contains(centre)) continue;
    if (!stamps) {
      paint_marker(painter, dot.marker, centre, radius, scene.colours);
      continue;
    }
    QImage& picture = pictures[dot.marker];
    if (picture.isNull()) {
      picture = QImage(QSize(2 * reach, 2 * reach) * density, QImage::Format_ARGB32_Premultiplied);
      picture.setDevicePixelRatio(density);
      picture.fill(Qt::transparent);
      QPainter small(&picture);
      small.setRenderHint(QPainter::Antialiasing);
      paint_marker(small, dot.marker, QPointF(reach, reach), radius, scene.colours);
    }
    painter.drawImage(centre - QPointF(reach, reach), picture);
  }
}

/// On a plate, and only where it covers no earlier one.
void paint_name(QPainter& painter, const QString& text, QPointF centre, const Colours& c, std::vector<QRectF>& taken) {
  QRectF plate({}, QFontMetricsF(painter.font()).size(Qt::TextSingleLine, text) + QSizeF(8, 2));
  const auto fits_at = [&](double lines_down) {
    plate.moveCenter(centre + QPointF(0, lines_down * plate.height()));
    return std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(plate); });
  };
  if (!fits_at(0) && !fits_at(0.8) && !fits_at(-0.8)) return;
  taken.push_back(plate);
  painter.setPen(Qt::NoPen);
  painter.setBrush(with_alpha(c.surface, 205));
  painter.drawRoundedRect(plate, 4, 4);
  painter.setPen(c.text);
  painter.drawText(plate, Qt::AlignCenter | Qt::TextSingleLine, text);
}

void paint_arrow(QPainter& painter, const Arrow& arrow, const QPainterPath& path, const QColor& edge, bool is_faint) {
  const double width = 1.2 + 22 * std::min(arrow.confusion.share, 0.6);
  const QPointF tip = path.currentPosition();
  const double head = std::min(8 + 1.3 * width, 0.6 * path.length());
  const double neck = path.percentAtLength(path.length() - head);
  // Its two sides, from tail to tip.
  constexpr int kSteps = 24;
  QPolygonF outline{tip};
  const auto add_across = [&](double along, double half_width) {
    const QPointF across = QLineF::fromPolar(half_width, path.angleAtPercent(along) + 90).p2();
    outline.prepend(path.pointAtPercent(along) + across);
    outline.append(path.pointAtPercent(along) - across);
  };
  add_across(neck, 3.5 + 0.85 * width);
  for (int step = kSteps; step >= 0; --step) add_across(neck * step / kSteps, width / 2);
  painter.setPen(QPen(edge, arrow.is_chosen ? 1.5 : 0.6));
  painter.setBrush(with_alpha(arrow.colour, is_faint ? 70 : 225));
  painter.drawPolygon(outline);
}

void paint_arrows_and_names(QPainter& painter, const MapScene& scene, const MapViewport& view) {
  const Colours& c = scene.colours;
  const bool has_chosen = std::ranges::any_of(scene.arrows, &Arrow::is_chosen);
  std::vector<std::pair<QPointF, QString>> shares;
  for (const Arrow& arrow : scene.arrows) {
    const QPainterPath path = arrow_path(arrow, view);
    if (path.isEmpty()) continue;
    paint_arrow(painter, arrow, path, arrow.is_chosen ? c.text : c.surface, has_chosen && !arrow.is_chosen);
    if (has_chosen ? arrow.is_chosen : path.length() > 70 && scene.arrows.data() + scene.arrows.size() - &arrow <= 8)
      shares.emplace(shares.begin(), path.pointAtPercent(0.5), percent_text(arrow.confusion.share));
  }
  std::vector<QRectF> taken;
  painter.setFont(scene.font);
  for (const auto& [position, text] : shares) paint_name(painter, text, position, c, taken);
  QFont bold = scene.font;
  bold.setWeight(QFont::DemiBold);
  painter.setFont(bold);
  for (const auto& [position, name] : scene.class_names) paint_name(painter, name, view.to_screen(position), c, taken);
  for (const RegionArt& region : *scene.regions)
    paint_name(painter, region.name, view.to_screen(region.middle), c, taken);
}

double legend_line_height(const MapScene& scene) { return std::ceil(QFontMetricsF(scene.font).height()) + 1; }

}  // namespace

MapViewport MapViewport::around(const QRectF& bounds, QSizeF room) {
  return {bounds.center(), std::max(20.0, std::min(room.width() / bounds.width(), room.height() / bounds.height())),
          room};
}

double dot_radius(const MapScene& scene, const MapViewport& view) {
  const double crowded = std::clamp(40 / std::cbrt(1.0 + static_cast<double>(scene.dots.size())), 1.5, 4.5);
  return std::min(5.0, crowded * std::max(0.7, std::pow(view.scale / 1500, 0.25)));
}

QPointF dot_position(const Dot& dot, const MapViewport& view, double radius) {
  return view.to_screen(dot.position) + dot.nudge * radius * std::clamp(view.scale / 2500, 0.35, 1.0);
}

QPainterPath arrow_path(const Arrow& arrow, const MapViewport& view) {
  const QLineF line(view.to_screen(arrow.from), view.to_screen(arrow.to));
  if (line.length() < 1) return {};
  // It bends to its own left, so that the arrow back has room. Neighbours are confused most, so a short one loops out.
  const QPointF along = line.p2() - line.p1();
  const QPointF left(along.y(), -along.x());
  const double gap = std::min(0.12, 14 / line.length());
  const double loop = std::max(0.0, 80 / line.length() - 1);
  const QPointF lift = (0.6 * gap + 0.2 * loop) * left;
  const QPointF bend = (0.16 + 0.2 * gap + 0.9 * loop) * left;
  QPainterPath path(line.pointAt(gap) + lift);
  path.cubicTo(line.pointAt(0.35) + bend - 0.35 * loop * along, line.pointAt(0.65) + bend + 0.35 * loop * along,
               line.pointAt(1 - gap) + lift);
  return path;
}

void paint_image(QPainter& painter, const QImage& image, const QTransform& unit_square_to_screen) {
  if (image.isNull()) return;
  painter.save();
  painter.setTransform(QTransform::fromScale(1.0 / image.width(), 1.0 / image.height()) * unit_square_to_screen, true);
  painter.setOpacity(0.65);
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  painter.drawImage(0, 0, image);
  painter.restore();
}

void paint_map(QPainter& painter, const MapScene& scene, const MapViewport& view) {
  painter.setRenderHint(QPainter::Antialiasing);
  paint_ground(painter, scene, view);
  paint_dots(painter, scene, view);
  paint_arrows_and_names(painter, scene, view);
}

QSizeF legend_size(const MapScene& scene) {
  const QFontMetricsF metrics(scene.font);
  double width = 1.1 * metrics.horizontalAdvance(scene.title);
  for (const auto& [text, marker] : scene.legend)
    width = std::max(width, metrics.horizontalAdvance(text) + (marker ? kLegendIndent : 0));
  const double key = scene.has_scaling_key ? kScalingKeySteps * kScalingKeyStep + 6 : 0;
  return {std::min(width + 4, kLegendTextRoom) + 2 * kLegendPadding,
          static_cast<double>(scene.legend.size() + 1) * legend_line_height(scene) + key + 2 * kLegendPadding};
}

void paint_legend(QPainter& painter, const MapScene& scene, QPointF corner) {
  if (scene.legend.empty()) return;
  const Colours& c = scene.colours;
  const QRectF box(corner, legend_size(scene));
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(c.line);
  painter.setBrush(with_alpha(c.surface, 235));
  painter.drawRoundedRect(box, 6, 6);
  QRectF line(corner + QPointF(kLegendPadding, kLegendPadding),
              QSizeF(box.width() - 2 * kLegendPadding, legend_line_height(scene)));
  const auto write = [&](const QString& text, double indent, const QColor& colour) {
    painter.setPen(colour);
    painter.drawText(line.adjusted(indent, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip,
                     QFontMetricsF(painter.font()).elidedText(text, Qt::ElideMiddle, line.width() - indent));
    line.translate(0, line.height());
  };
  QFont bold = scene.font;
  bold.setWeight(QFont::DemiBold);
  painter.setFont(bold);
  write(scene.title, 0, c.text);
  painter.setFont(scene.font);
  if (scene.has_scaling_key) {
    for (int cell = 0; cell < kScalingKeySteps * kScalingKeySteps; ++cell) {
      const auto [down, across] = std::div(cell, kScalingKeySteps);
      painter.fillRect(QRectF(line.topLeft() + QPointF(across, down) * kScalingKeyStep + QPointF(0, 3),
                              QSizeF(1, 1) * kScalingKeyStep),
                       scaling_colour(across / (kScalingKeySteps - 1.0), 1 - down / (kScalingKeySteps - 1.0)));
    }
    line.translate(0, kScalingKeySteps * kScalingKeyStep + 6);
  }
  for (const auto& [text, marker] : scene.legend) {
    if (marker) paint_marker(painter, *marker, {line.left() + 6, line.center().y()}, marker->ring ? 3.6 : 4.5, c);
    write(text, marker ? kLegendIndent : 0, marker ? c.text : c.muted);
  }
}

void paint_captions(QPainter& painter, const MapScene& scene, const QRectF& area) {
  const auto write = [&](const QString& text, int place, const QColor& ink, const QColor& plate) {
    const QRectF box = painter.boundingRect(area.adjusted(10, 8, -10, -6), place | Qt::TextWordWrap, text);
    painter.setPen(Qt::NoPen);
    painter.setBrush(plate);
    painter.drawRoundedRect(box.adjusted(-5, -2, 5, 2), 4, 4);
    painter.setPen(ink);
    painter.drawText(box, Qt::TextWordWrap | Qt::TextDontClip, text);
  };
  painter.setFont(scene.font);
  if (!scene.warning.isEmpty())
    write(scene.warning, Qt::AlignTop | Qt::AlignRight, scene.colours.warning, scene.colours.warning_tint);
  QFont small = scene.font;
  small.setPointSizeF(0.85 * small.pointSizeF());
  painter.setFont(small);
  write(kMapCredit, Qt::AlignBottom | Qt::AlignRight, scene.colours.muted, with_alpha(scene.colours.surface, 190));
}

QByteArray render_map(const MapScene& scene, const MapViewport& view, FigureFormat format) {
  const QSizeF legend = legend_size(scene) + QSizeF(20, 20);
  const QSizeF size(view.size.width() + legend.width(), std::max(view.size.height(), legend.height()));
  return render_figure(format, size.toSize(), scene.title, [&](QPainter& painter) {
    const MapViewport whole{view.centre, view.scale, {view.size.width(), size.height()}};
    paint_map(painter, scene, whole);
    paint_captions(painter, scene, whole.rect());
    // Qt's SVG has no clipping, so what the map drew beyond its edge is covered.
    painter.fillRect(QRectF(whole.rect().topRight(), size), scene.colours.surface);
    paint_legend(painter, scene, whole.rect().topRight() + QPointF(10, 10));
  });
}

void export_map(const MapScene& scene, const MapViewport& view, const Path& file) {
  write_file(file, render_map(scene, view, figure_format(file)).toStdString());
}

}  // namespace isogloss::ui
