// Times the Map page in the real window.
//   isogloss-map                 pans over 100,000 speakers
//   isogloss-map PROJECT         draws two regions in a copy of the project, trains, and moves their border

#include <fmt/core.h>

#include <QAbstractButton>
#include <QApplication>
#include <QTemporaryDir>
#include <QTest>

#include "core/base/random.h"
#include "core/base/statistics.h"
#include "core/base/stopwatch.h"
#include "core/jobs/train.h"
#include "ui/base/qt_text.h"
#include "ui/pages/map/map_page.h"
#include "ui/workbench.h"

namespace isogloss {
namespace {

void wait_until(const std::function<bool()>& condition) {
  if (!QTest::qWaitFor(condition, 1'800'000)) throw Error("It took more than half an hour.");
}

ui::MapView& open_map(ui::Workbench& workbench) {
  workbench.resize(1280, 720);
  workbench.show();
  const Stopwatch opening;
  workbench.show_page(ui::Page::Map);
  auto& map = *workbench.findChild<ui::MapView*>();
  wait_until([&] { return !map.scene().dots.empty() && map.is_painted(); });
  fmt::print("{} speakers placed and painted in {:.2f} s\n", map.scene().dots.size(), opening.seconds());
  return map;
}

Project make_crowd(const Path& file) {
  Project project = Project::open_or_create(file);
  std::vector<Recording> recordings(100'000);
  for (std::size_t index = 0; index < recordings.size(); ++index) recordings[index].name = std::to_string(index);
  save_recordings(project, recordings);
  const FieldId place = add_field(project, "place");
  const FieldId accent = add_field(project, "accent");
  set_field_role(project, FieldRole::Place, place);
  const Gazetteer& gazetteer = Gazetteer::shipped();
  const auto& towns = gazetteer.towns_in(*gazetteer.find("unitedstates").at(0).place);
  Random random(1);
  std::vector<LabelEdit> labels;
  for (const Recording& recording : recordings) {
    labels.push_back({recording.id, place, Label{towns[random_index(random, towns.size())]->full_name()}});
    labels.push_back({recording.id, accent, Label{kDareRegions.at(random_index(random, kDareRegions.size()))}});
  }
  save_labels(project, labels);
  return project;
}

void time_panning(const Path& file) {
  ui::Workbench workbench(make_crowd(file));
  ui::MapView& map = open_map(workbench);
  const QPoint centre = map.rect().center();
  QTest::mousePress(&map, Qt::LeftButton, {}, centre);
  std::vector<double> frames;
  for (int frame = 1; frame <= 300; ++frame) {
    const Stopwatch one;
    QTest::mouseMove(&map, centre + QPointF(380 * std::sin(frame / 20.0), 200 * std::sin(frame / 13.0)).toPoint());
    QApplication::processEvents();
    frames.push_back(1000 * one.seconds());
    QTest::qWait(std::max(0, 16 - static_cast<int>(frames.back())));
  }
  QTest::mouseRelease(&map, Qt::LeftButton);
  fmt::print("a frame of panning: median {:.1f} ms, 99th percentile {:.1f} ms\n", quantile_of(frames, 0.5),
             quantile_of(frames, 0.99));
  const Stopwatch zooming;
  map.zoom(1.3);
  wait_until([&] { return map.is_painted(); });
  fmt::print("sharp again after a zoom in {:.2f} s\n", zooming.seconds());
}

void time_refitting(const Path& file) {
  Project project = Project::open(file);
  const FieldId field = add_field(project, "side");
  const auto side = [](double west, double east) {
    return Shape{{{{-60, west}, {-60, east}, {75, east}, {75, west}}}};
  };
  save_regions(project, field, add_to_region(add_to_region({}, "West", side(-179, -30)), "East", side(-30, 179)));
  apply_regions(project);
  const RunId first = train(project, {.label = "side", .model = "whisper-tiny"}, {}).id;

  ui::Workbench workbench(std::move(project));
  ui::MapView& map = open_map(workbench);
  workbench.findChild<QAbstractButton*>("map-border")->click();
  const QPoint target = map.position_of({50, 20}).toPoint();
  QTest::mousePress(&map, Qt::LeftButton, {}, map.position_of({20, -30}).toPoint());
  QTest::mouseMove(&map, target);
  const Stopwatch refitting;
  QTest::mouseRelease(&map, Qt::LeftButton, {}, target);
  wait_until([&] { return workbench.session().run()->id != first && !map.scene().arrows.empty() && map.is_painted(); });
  fmt::print("new matrix and arrows {:.2f} s after the border was let go\n", refitting.seconds());
}

}  // namespace
}  // namespace isogloss

int main(int argc, char** argv) {
  const QApplication application(argc, argv);
  isogloss::ui::apply_saved_theme();
  const QTemporaryDir folder;
  const isogloss::Path file = isogloss::ui::to_path(folder.filePath("map.isogloss"));
  try {
    if (argc > 1) std::filesystem::copy_file(argv[1], file);
    argc > 1 ? isogloss::time_refitting(file) : isogloss::time_panning(file);
  } catch (const std::exception& failure) {
    fmt::print(stderr, "{}\n", failure.what());
    return 1;
  }
}
