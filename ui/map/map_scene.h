#pragma once

// All that a map shows, in the plane of its projection. It is only read once made, so any thread may paint it.

#include <QFont>
#include <QImage>
#include <QPolygonF>
#include <QTransform>

#include "core/geo/projection.h"
#include "core/geo/region.h"
#include "core/jobs/run_geography.h"
#include "ui/style/class_symbol.h"
#include "ui/style/theme.h"

namespace isogloss::ui {

inline QPointF to_plane(const Projection& projection, GeoPoint point) {
  const auto [x, y] = projection.forward(point);
  return {x, y};
}

/// From `start` to just before `end`, in steps short enough to look curved.
std::vector<GeoPoint> steps_between(GeoPoint start, GeoPoint end);

struct PlanePolygon {
  std::vector<QPolygonF> rings;
  QRectF bounds;
};

std::vector<PlanePolygon> to_plane(const Projection& projection, const Shape& shape);

struct RegionArt {
  QString name;
  std::vector<PlanePolygon> polygons;
  QPointF middle;
};

using RegionsArt = std::shared_ptr<const std::vector<RegionArt>>;
RegionsArt make_regions_art(const Projection& projection, std::span<const MapRegion> regions);

struct Marker {
  // In the order of painting.
  bool is_selected = false;
  bool is_strong = true;
  /// Around it, for what the speaker was taken for.
  std::optional<Symbol> ring;
  bool is_precise = true;
  Symbol symbol;

  auto operator<=>(const Marker&) const = default;
};

struct Dot {
  QPointF position;
  /// In markers' radii. It spreads the speakers of one place.
  QPointF nudge;
  Marker marker;
  /// Among the placements' speakers.
  std::size_t speaker = 0;
};

struct Arrow {
  QPointF from;
  QPointF to;
  PlacedConfusion confusion;
  QColor colour;
  bool is_chosen = false;
};

struct LegendEntry {
  QString text;
  /// None for a line of text alone.
  std::optional<Marker> marker;
};

struct MapScene {
  Projection projection;
  Colours colours;
  QFont font;
  QImage image;
  /// From the unit square.
  QTransform image_place;
  RegionsArt regions = std::make_shared<std::vector<RegionArt>>();
  /// One for each region, or none if the speakers' colours mean something else.
  std::vector<QColor> region_colours;
  std::vector<Dot> dots;
  std::vector<Arrow> arrows;
  /// Of the classes that arrows join and no region names.
  std::vector<std::pair<QPointF, QString>> class_names;
  QString title;
  std::vector<LegendEntry> legend;
  /// Whether the legend shows the square of colours of a multidimensional scaling.
  bool has_scaling_key = false;
  /// What a reader must not miss.
  QString warning;

  /// Around the speakers, but for a few far off.
  QRectF bounds() const;
};

/// What a scene is made from. The speakers are coloured by `scaling`, or else by `results`, or else by `field`.
struct MapContent {
  const Corpus* corpus = nullptr;
  const Placements* placements = nullptr;
  Projection projection;
  RegionsArt regions;
  std::optional<FieldId> region_field;
  const Field* field = nullptr;
  const Run* run = nullptr;
  const RunGeography* results = nullptr;
  bool is_stale = false;
  /// The true and the predicted class.
  std::optional<std::pair<std::size_t, std::size_t>> chosen_cell;
  const std::map<RecordingId, QColor>* scaling = nullptr;
  /// In order.
  std::span<const RecordingId> selection;
};

MapScene make_scene(const MapContent& content);

}  // namespace isogloss::ui
