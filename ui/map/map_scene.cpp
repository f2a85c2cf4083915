#include "ui/map/map_scene.h"

#include <QApplication>
#include <unordered_map>

#include "core/base/statistics.h"
#include "core/jobs/classes.h"
#include "ui/base/qt_text.h"

namespace isogloss::ui {
namespace {

constexpr std::size_t kMostArrows = 24;

class SceneMaker {
  Q_DECLARE_TR_FUNCTIONS(MapScene)

 public:
  explicit SceneMaker(const MapContent& content)
      : content_(&content), scene_{.projection = content.projection, .colours = colours(), .font = drawing_font()} {
    scene_.font.setPointSizeF(0.92 * scene_.font.pointSizeF());
    if (content.regions) scene_.regions = content.regions;
  }

  MapScene make() {
    lay_out_dots();
    if (content_->scaling != nullptr) {
      colour_by_scaling();
    } else if (content_->results != nullptr) {
      colour_by_results();
    } else if (content_->field != nullptr) {
      colour_by_field(*content_->field);
    }
    if (!std::ranges::all_of(scene_.dots, [](const Dot& dot) { return dot.marker.is_precise; }))
      scene_.legend.push_back({tr("town not known"), Marker{.is_precise = false, .symbol = {colours().muted.rgb()}}});
    if (std::ranges::any_of(content_->corpus->recordings, &Recording::synthetic)) warn(tr("Synthetic voices."));
    std::ranges::stable_sort(scene_.dots, {}, [](const Dot& dot) {
      return std::tuple(dot.marker.is_selected, dot.marker.is_strong, dot.marker.ring.has_value());
    });
    return std::move(scene_);
  }

 private:
  void warn(const QString& text) { scene_.warning = (scene_.warning + " " + text).trimmed(); }
  const PlacedSpeaker& speaker_of(const Dot& dot) const { return content_->placements->speakers[dot.speaker]; }

  /// The speakers of one place lie as a sunflower's seeds do, closer together in a crowd.
  void lay_out_dots() {
    constexpr double kGoldenAngle = 2.39996;
    const std::vector<GeoPoint> positions = content_->placements->positions();
    std::map<GeoPoint, std::size_t> counts;
    scene_.dots.reserve(positions.size());
    for (const PlacedSpeaker& speaker : content_->placements->speakers) {
      const Location& location = content_->placements->location_of(speaker);
      const auto turn = static_cast<double>(counts[location.position]++);
      const auto is_selected = [this](RecordingId id) { return std::ranges::binary_search(content_->selection, id); };
      const double reach = 1.3 * std::sqrt(turn / (1 + turn / 400)) + (turn > 0 ? 0.6 : 0);
      scene_.dots.push_back({to_plane(scene_.projection, location.position),
                             reach * QPointF(std::cos(turn * kGoldenAngle), std::sin(turn * kGoldenAngle)),
                             {.is_selected = std::ranges::any_of(speaker.recordings, is_selected),
                              .is_strong = false,
                              .is_precise = location.is_precise(),
                              .symbol = {colours().muted.rgb()}},
                             scene_.dots.size()});
    }
  }

  /// Regions keep their colours as they are edited; other classes follow by name, as in a run's plots, or by size if
  /// there are too few symbols. Empty names are unlabelled.
  void rank_classes(const std::vector<std::string>& names, FieldId field) {
    std::map<std::string, std::size_t> counts;
    for (const std::string& name : names) ++counts[name];
    counts.erase("");
    std::vector<std::pair<std::string, std::size_t>> classes(counts.begin(), counts.end());
    if (classes.size() > kClassSymbols)
      std::ranges::stable_sort(classes, std::greater(), &std::pair<std::string, std::size_t>::second);
    const bool is_by_region = field == content_->region_field;
    for (const RegionArt& region : *scene_.regions) {
      if (is_by_region && scene_.regions->size() <= kClassSymbols)
        ranks_.emplace(region.name.toStdString(), ranks_.size());
    }
    for (const auto& [name, count] : classes) ranks_.emplace(name, ranks_.size());
    for (const RegionArt& region : *scene_.regions) {
      if (is_by_region) scene_.region_colours.emplace_back(symbol_of(region.name.toStdString()).colour);
    }

    std::ranges::sort(classes, {}, [this](const auto& item) { return ranks_[item.first]; });
    for (const auto& [name, count] : classes) {
      const bool is_rest = ranks_[name] >= kClassSymbols;
      const QString text = is_rest ? tr("%1 others").arg(classes.size() - scene_.legend.size())
                                   : QString("%1 (%2)").arg(qt(name), QString::number(count));
      scene_.legend.push_back({text, Marker{.symbol = symbol_of(name)}});
      if (is_rest) break;
    }
  }

  Symbol symbol_of(const std::string& name) const {
    const auto rank = ranks_.find(name);
    return class_symbol(rank == ranks_.end() ? kClassSymbols : rank->second);
  }

  void explain_faint_dots(const QString& meaning) {
    const Marker faint{.is_strong = false, .symbol = {colours().muted.rgb()}};
    const auto count = std::ranges::count(scene_.dots, faint.symbol, [](const Dot& dot) { return dot.marker.symbol; });
    if (count > 0) scene_.legend.push_back({QString("%1 (%2)").arg(meaning).arg(count), faint});
  }

  void colour_by_field(const Field& field) {
    const std::vector<double> bands = natural_bands(*content_->corpus, field.id);
    std::vector<std::string> names(scene_.dots.size());
    for (const Dot& dot : scene_.dots) {
      for (const RecordingId id : speaker_of(dot).recordings) {
        const Recording* recording = content_->corpus->find(id);
        if (recording == nullptr || !names[dot.speaker].empty()) continue;
        names[dot.speaker] = bands.empty() ? recording->value(field.id) : band_of(recording->value(field.id), bands);
      }
    }
    scene_.title = qt(field.name);
    rank_classes(names, field.id);
    for (Dot& dot : scene_.dots) {
      dot.marker.is_strong = !names[dot.speaker].empty();
      if (dot.marker.is_strong) dot.marker.symbol = symbol_of(names[dot.speaker]);
    }
    explain_faint_dots(tr("no label"));
  }

  void colour_by_scaling() {
    scene_.title = tr("Pronunciation");
    scene_.has_scaling_key = true;
    for (Dot& dot : scene_.dots) {
      for (const RecordingId id : speaker_of(dot).recordings) {
        const auto colour = content_->scaling->find(id);
        if (colour == content_->scaling->end()) continue;
        dot.marker.symbol = {colour->second.rgb()};
        dot.marker.is_strong = true;
      }
    }
    scene_.legend = {{tr("Like colours sound alike")}, {tr("(multidimensional scaling)")}};
    explain_faint_dots(tr("not measured"));
  }

  void colour_by_results() {
    const RunGeography& results = *content_->results;
    std::vector<std::string> names(scene_.dots.size());
    std::ranges::transform(results.verdicts, names.begin(),
                           [&](const auto& verdict) { return verdict ? results.classes[verdict->truth] : ""; });
    rank_classes(names, content_->run->field);
    for (Dot& dot : scene_.dots) {
      const auto& verdict = results.verdicts[dot.speaker];
      if (!verdict) continue;
      const std::pair cell(verdict->truth, verdict->predicted);
      dot.marker.is_strong = content_->chosen_cell.value_or(cell) == cell;
      dot.marker.symbol = symbol_of(results.classes[cell.first]);
      if (cell.first != cell.second) dot.marker.ring = symbol_of(results.classes[cell.second]);
    }
    explain_faint_dots(tr("not tested"));
    scene_.legend.push_back(
        {tr("ring: taken for"), Marker{.ring = class_symbol(kClassSymbols), .symbol = {colours().text.rgb()}}});
    scene_.legend.push_back({tr("arrow: share confused")});
    scene_.title = tr("%1, run %2").arg(qt(content_->run->request.label), QString::number(number(content_->run->id)));
    if (content_->run->exploratory) warn(tr("Exploratory: the regions were redrawn after scores were seen."));
    if (!content_->run->evaluation.better_than_chance()) warn(tr("The model is no better than chance."));
    if (content_->is_stale) warn(tr("The labels have changed since this run."));
    add_arrows(results);
  }

  void add_arrows(const RunGeography& results) {
    std::vector<PlacedConfusion> confusions = results.confusions;
    std::ranges::stable_sort(confusions, std::greater(), &PlacedConfusion::share);
    const auto centre_of = [&](std::size_t label) { return to_plane(scene_.projection, *results.centres[label]); };
    for (const PlacedConfusion& confusion : confusions) {
      const bool is_chosen = content_->chosen_cell == std::pair(confusion.truth, confusion.predicted);
      if (confusion.recordings == 0 || (scene_.arrows.size() >= kMostArrows && !is_chosen)) continue;
      scene_.arrows.push_back({centre_of(confusion.truth), centre_of(confusion.predicted), confusion,
                               QColor(symbol_of(results.classes[confusion.truth]).colour), is_chosen});
    }
    std::ranges::reverse(scene_.arrows);
    for (std::size_t label = 0; label < results.classes.size(); ++label) {
      const QString name = qt(results.classes[label]);
      const bool is_region = std::ranges::count(*scene_.regions, name, &RegionArt::name) > 0;
      if (results.centres[label] && !is_region) scene_.class_names.emplace_back(centre_of(label), name);
    }
  }

  const MapContent* content_;
  MapScene scene_;
  std::unordered_map<std::string, std::size_t> ranks_;
};

}  // namespace

std::vector<GeoPoint> steps_between(GeoPoint start, GeoPoint end) {
  const double north = end.latitude - start.latitude;
  const double east = end.longitude - start.longitude;
  const int count = 1 + static_cast<int>(std::max(std::abs(north), std::abs(east)) * 2);
  std::vector<GeoPoint> steps;
  steps.reserve(to_index(count));
  for (int step = 0; step < count; ++step)
    steps.push_back({start.latitude + north * step / count, start.longitude + east * step / count});
  return steps;
}

std::vector<PlanePolygon> to_plane(const Projection& projection, const Shape& shape) {
  // The azimuthal projection smears what is near the far side of the globe around its whole rim.
  const auto is_behind = [&](QPointF point) {
    return projection.kind == ProjectionKind::LambertAzimuthal && QPointF::dotProduct(point, point) > 3.9;
  };
  std::vector<PlanePolygon> polygons;
  for (const GeoPolygon& polygon : shape) {
    PlanePolygon plane;
    for (const Ring& ring : polygon) {
      QPolygonF& points = plane.rings.emplace_back();
      for (std::size_t index = 0; index < ring.size(); ++index) {
        for (const GeoPoint step : steps_between(ring[index], ring[(index + 1) % ring.size()]))
          points << to_plane(projection, step);
      }
    }
    if (plane.rings.empty() || std::ranges::any_of(plane.rings.front(), is_behind)) continue;
    plane.bounds = plane.rings.front().boundingRect();
    polygons.push_back(std::move(plane));
  }
  return polygons;
}

RegionsArt make_regions_art(const Projection& projection, std::span<const MapRegion> regions) {
  auto art = std::make_shared<std::vector<RegionArt>>();
  for (const MapRegion& region : regions)
    art->push_back(
        {qt(region.name), to_plane(projection, region.shape), to_plane(projection, middle_of(region.shape))});
  return art;
}

QRectF MapScene::bounds() const {
  if (dots.empty()) return {-2.7, -1.3, 5.4, 2.6};
  const auto range_of = [this](qreal (QPointF::*axis)() const) {
    constexpr double kFewFarOff = 0.004;
    std::vector<double> values(dots.size());
    std::ranges::transform(dots, values.begin(), [&](const Dot& dot) { return (dot.position.*axis)(); });
    const double low = quantile_of(values, kFewFarOff);
    const double high = quantile_of(values, 1 - kFewFarOff);
    const double margin = std::max(0.08 * (high - low), 0.004);
    return std::pair(low - margin, high + margin);
  };
  const auto [left, right] = range_of(&QPointF::x);
  const auto [top, bottom] = range_of(&QPointF::y);
  return {QPointF(left, top), QPointF(right, bottom)};
}

MapScene make_scene(const MapContent& content) { return SceneMaker(content).make(); }

}  // namespace isogloss::ui
