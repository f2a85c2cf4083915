#include "ui/map/geography.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "core/project/setting_store.h"
#include "ui/base/qt_text.h"

namespace isogloss::ui {

MapSetup MapSetup::load(const Project& project) {
  const QJsonDocument json =
      QJsonDocument::fromJson(QByteArray::fromStdString(load_setting(project, "map").value_or("")));
  MapSetup setup;
  if (const QJsonValue numbers = json["projection"]; numbers.isArray())
    setup.projection = {static_cast<ProjectionKind>(numbers[0].toInt()),
                        {numbers[1].toDouble(), numbers[2].toDouble()}};
  if (json["image"].isString()) {
    const auto at = [numbers = json["image_place"]](int index) { return numbers[index].toDouble(); };
    setup.image = (project.path().parent_path() / to_path(json["image"].toString())).lexically_normal();
    setup.image_place = {at(0), at(1), at(2), at(3), at(4), at(5)};
  }
  return setup;
}

void MapSetup::save(Project& project) const {
  QJsonObject json;
  if (projection)
    json["projection"] =
        QJsonArray{static_cast<int>(projection->kind), projection->centre.latitude, projection->centre.longitude};
  if (!image.empty()) {
    json["image"] = path_text(image.lexically_proximate(project.path().parent_path()));
    const QTransform& at = image_place;
    json["image_place"] = QJsonArray{at.m11(), at.m12(), at.m21(), at.m22(), at.dx(), at.dy()};
  }
  save_setting(project, "map", QJsonDocument(json).toJson(QJsonDocument::Compact).toStdString());
}

Geography::Geography(Document& document) : document_(&document) {
  // Someone labelling by keyboard should not wait for this at every key.
  pause_.setSingleShot(true);
  connect(&pause_, &QTimer::timeout, this, [this] { place(false); });
  connect(&document, &Document::labels_changed, this, [this] { pause_.start(is_shown_ ? 0 : 400); });
  connect(&document, &Document::changed_elsewhere, this, &Geography::reload);
  connect(&document, &Document::regions_renamed, this, &Geography::reload);
  connect(&placing_, &LatestTask::failed, this, [this](const QString& message) {
    is_placing_ = false;
    emit document_->failed(tr("The speakers could not be placed."), message);
  });
  reload();
}

void Geography::reload() {
  document_->attempt([this] {
    const Project& project = document_->project();
    const OwnPlaces old_places = std::exchange(own_places_, load_own_places(project));
    if (const MapSetup old = std::exchange(setup_, MapSetup::load(project)); old != setup_) emit setup_changed();
    if (const FieldRegions old = std::exchange(regions_, load_regions(project)); old != regions_)
      emit regions_changed();
    place(old_places != own_places_);
  });
}

void Geography::set_shown(bool is_shown) {
  is_shown_ = is_shown;
  if (is_shown) place(false);
}

void Geography::place(bool even_if_unchanged) {
  if (even_if_unchanged) origins_.clear();
  if (!is_shown_ && regions_.empty()) return;
  std::vector<Origin> origins = origins_of(document_->corpus());
  if (origins == origins_) return;
  origins_ = std::move(origins);
  is_placing_ = true;
  placing_.cancel();
  placing_.request([this, asked = origins_, own = own_places_](const std::stop_token& stop) {
    auto found = std::make_shared<const Placements>(place_speakers(asked, own, {.stop = stop}));
    return [this, found, projection = Projection::suited_to(found->positions())] {
      is_placing_ = false;
      placements_ = found;
      suited_projection_ = projection;
      emit placed();
      for (const auto& [field, unused] : regions_) document_->attempt([this, id = field] { apply_labels_of(id); });
    };
  });
}

const std::vector<MapRegion>& Geography::regions(std::optional<FieldId> field) const {
  static const std::vector<MapRegion> none;
  const auto found = regions_.find(field.value_or(FieldId{}));
  return found == regions_.end() ? none : found->second;
}

std::optional<FieldId> Geography::first_field_with_regions() const {
  const auto found = std::ranges::find_if(regions_, [](const auto& item) { return !item.second.empty(); });
  return found == regions_.end() ? std::nullopt : std::optional(found->first);
}

bool Geography::apply_labels_of(FieldId field) {
  if (is_placing_) return false;
  // They follow from the regions and the places, so undoing an edit to those puts them back too.
  const std::vector<LabelEdit> edits = region_labels(document_->corpus(), *placements_, field, regions(field));
  if (!edits.empty()) document_->apply_labels(edits);
  return !edits.empty();
}

void Geography::set_regions(FieldId field, const std::vector<MapRegion>& regions, const QString& description) {
  const auto adopt = [this, field](const std::vector<MapRegion>& chosen) {
    return [this, field, chosen] {
      save_regions(document_->project(), field, chosen);
      regions_[field] = chosen;
      emit regions_changed();
      place(false);
      if (apply_labels_of(field)) emit relabelled(*std::ranges::find(document_->corpus().fields, field, &Field::id));
    };
  };
  if (regions != this->regions(field)) document_->edit(description, adopt(regions), adopt(this->regions(field)));
}

void Geography::drop_overrides(FieldId field) {
  document_->edit_labels(tr("labelling everyone by region"),
                         region_labels(document_->corpus(), *placements_, field, regions(field), Overrides::Replace));
}

void Geography::set_own_places(const OwnPlaces& places, const QString& description) {
  const auto adopt = [this](const OwnPlaces& chosen) {
    return [this, chosen] {
      save_own_places(document_->project(), chosen);
      own_places_ = chosen;
      place(true);
    };
  };
  if (places != own_places_) document_->edit(description, adopt(places), adopt(own_places_));
}

void Geography::set_pin(const std::string& place, std::optional<GeoPoint> position) {
  OwnPlaces places = own_places_;
  places.pins.erase(place);
  if (position) places.pins[place] = *position;
  set_own_places(places, (position ? tr("pinning “%1”") : tr("unpinning “%1”")).arg(qt(place)));
}

void Geography::set_setup(const MapSetup& setup, const QString& description) {
  const auto adopt = [this](const MapSetup& chosen) {
    return [this, chosen] {
      chosen.save(document_->project());
      setup_ = chosen;
      emit setup_changed();
    };
  };
  if (setup != setup_) document_->edit(description, adopt(setup), adopt(setup_));
}

}  // namespace isogloss::ui
