#include "ui/report/map_figure.h"

#include "core/jobs/staleness.h"
#include "ui/map/geography.h"
#include "ui/map/map_painter.h"

namespace isogloss::ui {

ProjectMap::ProjectMap(const Project& project, Corpus corpus, Placements placements, const std::string& field,
                       const Run* run)
    : corpus_(std::move(corpus)),
      placements_(std::move(placements)),
      results_(run == nullptr ? RunGeography() : place_results(load_results(project, *run), placements_)),
      content_{
          .corpus = &corpus_,
          .placements = &placements_,
          .projection = MapSetup::load(project).projection.value_or(Projection::suited_to(placements_.positions())),
          .field = field.empty() ? nullptr : &corpus_.field(field),
          .run = run,
          .results = run == nullptr ? nullptr : &results_,
          .is_stale = run != nullptr && is_stale(corpus_, load_tiers(project), *run)} {
  if (content_.field != nullptr) content_.region_field = content_.field->id;
  if (run != nullptr) content_.region_field = run->field;
  content_.regions =
      make_regions_art(content_.projection, load_regions(project)[content_.region_field.value_or(FieldId{})]);
}

MapScene ProjectMap::scene() const {
  const PrintColours light;
  return make_scene(content_);
}

QByteArray render_whole_map(const MapScene& scene, FigureFormat format) {
  const QRectF bounds = scene.bounds();
  const QSizeF room = bounds.size().scaled(860, 640, Qt::KeepAspectRatio).expandedTo({420, 320});
  return render_map(scene, MapViewport::around(bounds, room), format);
}

void export_project_map(const Project& project, const std::string& field, const Run* run, const Path& file) {
  const Corpus corpus = load_corpus(project);
  const ProjectMap map(project, corpus, require_placements(project, corpus), field, run);
  write_file(file, render_whole_map(map.scene(), figure_format(file)).toStdString());
}

}  // namespace isogloss::ui
