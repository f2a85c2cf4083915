#pragma once

#include <QByteArray>

#include "core/jobs/run_geography.h"
#include "ui/map/map_scene.h"
#include "ui/plots/figure_format.h"

namespace isogloss::ui {

/// A project's speakers and regions, coloured by a run's results if there is one, or else by a field.
class ProjectMap {
 public:
  /// Any thread may do this. `run` may be null, and must outlive the map.
  ProjectMap(const Project& project, Corpus corpus, Placements placements, const std::string& field, const Run* run);
  ProjectMap(const ProjectMap&) = delete;
  ProjectMap& operator=(const ProjectMap&) = delete;

  /// Takes the theme's colours, and so belongs to the GUI thread.
  MapScene scene() const;

 private:
  Corpus corpus_;
  Placements placements_;
  RunGeography results_;
  MapContent content_;
};

/// Around its speakers. Any thread may do this.
QByteArray render_whole_map(const MapScene& scene, FigureFormat format);

void export_project_map(const Project& project, const std::string& field, const Run* run, const Path& file);

}  // namespace isogloss::ui
