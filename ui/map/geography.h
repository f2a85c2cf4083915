#pragma once

#include <QImage>
#include <QTimer>
#include <QTransform>

#include "core/geo/projection.h"
#include "core/jobs/regions.h"
#include "ui/base/latest_task.h"
#include "ui/session/document.h"

namespace isogloss::ui {

/// How the user has set the map up.
struct MapSetup {
  /// None suits it to the speakers. There is always one while there is an image, which is fitted to it.
  std::optional<Projection> projection;
  /// A picture under the map, to trace. Empty if there is none.
  Path image;
  /// From the unit square to the projection's plane.
  QTransform image_place;

  static MapSetup load(const Project& project);
  void save(Project& project) const;
  bool operator==(const MapSetup&) const = default;
};

/// Where the open project's speakers are, and its regions. It keeps the labels that come from regions up to date.
class Geography : public QObject {
  Q_OBJECT

 public:
  explicit Geography(Document& document);

  /// Places are looked up only while they are shown, or regions need them.
  void set_shown(bool is_shown);
  bool is_placing() const { return is_placing_; }
  const std::shared_ptr<const Placements>& placements() const { return placements_; }

  const std::vector<MapRegion>& regions(std::optional<FieldId> field) const;
  std::optional<FieldId> first_field_with_regions() const;
  void set_regions(FieldId field, const std::vector<MapRegion>& regions, const QString& description);
  /// Takes away the labels that people and tables gave to speakers within the regions.
  void drop_overrides(FieldId field);

  const OwnPlaces& own_places() const { return own_places_; }
  void set_own_places(const OwnPlaces& places, const QString& description);
  /// None takes the pin away.
  void set_pin(const std::string& place, std::optional<GeoPoint> position);

  const MapSetup& setup() const { return setup_; }
  void set_setup(const MapSetup& setup, const QString& description);
  Projection projection() const { return setup_.projection.value_or(suited_projection_); }

 signals:
  void placed();
  void regions_changed();
  void setup_changed();
  /// An edit to the field's regions has changed its labels.
  void relabelled(const isogloss::Field& field);

 private:
  void reload();
  void place(bool even_if_unchanged);
  /// Whether any label changed.
  bool apply_labels_of(FieldId field);

  Document* document_;
  FieldRegions regions_;
  OwnPlaces own_places_;
  MapSetup setup_;
  Projection suited_projection_;
  std::vector<Origin> origins_;
  std::shared_ptr<const Placements> placements_ = std::make_shared<Placements>();
  bool is_shown_ = false;
  bool is_placing_ = false;
  QTimer pause_;
  LatestTask placing_;
};

}  // namespace isogloss::ui
