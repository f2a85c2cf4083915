#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QTabBar>
#include <set>

#include "core/jobs/train.h"
#include "tests/window/driver.h"
#include "ui/base/qt_text.h"
#include "ui/pages/map/map_page.h"
#include "ui/plots/confusion_plot.h"

namespace isogloss::test {
namespace {

/// Sixteen speakers, from west to east.
class OnTheMap : public Window {
 protected:
  OnTheMap() {
    open_glides({.speakers_per_class = 8, .seconds = 3});
    ui::Document& document = session().document();
    const FieldId place = document.add_field("home").value();
    const QStringList towns{"Seattle, WA", "Boise, ID",  "Reno, NV",    "Phoenix, AZ", "Denver, CO",  "Santa Fe, NM",
                            "Omaha, NE",   "Tulsa, OK",  "Chicago, IL", "Memphis, TN", "Atlanta, GA", "Detroit, MI",
                            "Raleigh, NC", "Boston, MA", "Miami, FL",   "Troy, PA"};
    for (int index = 0; index < towns.size(); ++index)
      document.set_label(std::vector{session().corpus().recordings.at(ui::to_index(index)).id}, place, towns[index]);
    document.set_field_role(FieldRole::Place, place);
    click("page-map");
    EXPECT_TRUE(wait_for([this] { return map().scene().dots.size() == 16 && map().is_painted(); }));
  }

  ui::MapView& map() { return find<ui::MapView>("map"); }
  ui::Geography& geography() { return window().findChild<ui::MapPage*>()->geography(); }
  QPoint pixel(GeoPoint point) { return map().position_of(point).toPoint(); }
  QPoint pixel_of_town(const char* town) { return pixel(Locator().locate(town).position); }

  void drag(const std::vector<QPoint>& path) {
    QTest::mousePress(&map(), Qt::LeftButton, {}, path.front());
    for (const QPoint point : path) QTest::mouseMove(&map(), point);
    QTest::mouseRelease(&map(), Qt::LeftButton, {}, path.back());
    QApplication::processEvents();
  }

  void draw(const QString& name, double west, double east) {
    click("map-polygon");
    for (const GeoPoint corner : {GeoPoint{24, west}, {24, east}, {50, east}, {50, west}, {24, west}})
      QTest::mouseClick(&map(), Qt::LeftButton, {}, pixel(corner));
    auto& names = find<QComboBox>("region-name");
    names.setEditText(name);
    QTest::keyClick(names.window(), Qt::Key_Return);
    ASSERT_TRUE(wait_for([this] { return window().findChild<QComboBox*>("region-name") == nullptr; }));
  }

  void draw_two_regions() {
    draw("<b>West", -126, -92);
    draw("East", -92, -68);
  }

  /// Far enough to give Omaha and Tulsa to the East.
  void move_the_border() {
    click("map-border");
    drag({pixel({38, -92}), pixel({38, -102})});
  }

  long stored_count(const std::string& label) { return std::ranges::count(stored_values("region"), label); }
};

TEST_F(OnTheMap, TheKeyboardAloneLoopsSpeakersAndLabelsThem) {
  const auto walk = [this](Qt::Key key, int steps) {
    for (int step = 0; step < steps; ++step) press(key, Qt::ShiftModifier);
  };
  press(Qt::Key_L);
  walk(Qt::Key_Up, 60);
  press(Qt::Key_X);
  walk(Qt::Key_Left, 60);
  walk(Qt::Key_Down, 120);
  walk(Qt::Key_Right, map().width() / 16);
  press(Qt::Key_X);
  find("map-label").setFocus();
  type("west");
  press(Qt::Key_Return);
  const auto values = stored_values(session().field()->name);
  EXPECT_THAT(std::vector(values.begin(), values.begin() + 6), testing::Each("west"));
  EXPECT_THAT(std::vector(values.begin() + 8, values.end()), testing::Each(testing::Ne("west")));
}

TEST_F(OnTheMap, DrawnRegionsLabelSpeakersAndFollowAMovedBorderExceptWhereOverridden) {
  draw_two_regions();
  EXPECT_EQ(std::pair(stored_count("<b>West"), stored_count("East")), std::pair(8L, 8L));

  click("map-lasso");
  const QPoint tulsa = pixel_of_town("Tulsa, OK");
  drag({tulsa + QPoint(-15, -15), tulsa + QPoint(15, -15), tulsa + QPoint(15, 15), tulsa + QPoint(-15, 15)});
  auto& label = find<QComboBox>("map-label");
  EXPECT_GE(label.findText("Inland South"), 0);
  label.setEditText("Midland");
  QTest::keyClick(label.lineEdit(), Qt::Key_Return);
  QApplication::processEvents();

  move_the_border();
  EXPECT_EQ(std::tuple(stored_count("<b>West"), stored_count("Midland"), stored_count("East")), std::tuple(6, 1, 9));
  session().document().undo_stack().undo();
  EXPECT_EQ(stored_count("<b>West"), 7);
  click("drop-overrides");
  EXPECT_EQ(stored_count("<b>West"), 8);
}

TEST_F(OnTheMap, AClickChoosesASpeakerAndAPinSettlesANamesake) {
  QTest::mouseClick(&map(), Qt::LeftButton, {}, pixel_of_town("Denver, CO"));
  EXPECT_EQ(session().recording(), &session().corpus().recordings.at(4));

  draw_two_regions();
  find<QTabBar>("map-side-tabs").setCurrentIndex(2);
  EXPECT_EQ(cell("places", 0, 0) + " " + cell("places", 0, 2), "Troy, PA state");
  click_row("places", 0);
  emit find<QComboBox>("place-alternatives").activated(1);
  EXPECT_TRUE(load_own_places(session().document().project()).pins.contains("Troy, PA"));

  ASSERT_TRUE(wait_for([this] { return !geography().is_placing(); }));
  click("map-pin");
  drag({pixel_of_town("Denver, CO"), pixel({40, -83})});
  ASSERT_TRUE(wait_for([this] { return !geography().is_placing(); }));
  EXPECT_EQ(stored_values("region").at(4), "East");
}

TEST_F(OnTheMap, AMovedBorderRefitsTheRunAsExploratoryAndArrowsAreLinkedWithTheMatrix) {
  draw_two_regions();
  Project project = Project::open(at("study.isogloss"));
  EXPECT_FALSE(train(project, {.label = "region", .model = "knn", .folds = 2}, {}).exploratory);
  session().document().reload_runs();
  move_the_border();
  ASSERT_TRUE(wait_for([this] { return session().run()->exploratory && !map().scene().arrows.empty(); }));
  EXPECT_EQ(session().run()->evaluation.scores.classes.at(0).support, 6);
  EXPECT_TRUE(find<QLabel>("map-verdict").text().contains("Exploratory"));
  EXPECT_TRUE(std::ranges::any_of(map().scene().dots, [](const ui::Dot& dot) { return dot.marker.ring.has_value(); }));

  click("map-pointer");
  const ui::Arrow arrow = map().scene().arrows.back();
  QTest::mouseClick(&map(), Qt::LeftButton, {}, ui::arrow_path(arrow, map().viewport()).pointAtPercent(0.5).toPoint());
  EXPECT_EQ(rows("cell-recordings"), arrow.confusion.recordings);
  ASSERT_TRUE(wait_for([this] { return map().scene().arrows.back().is_chosen; }));
  auto& matrix = find<ui::ConfusionPlot>("map-matrix");
  QTest::qWait(50);
  QTest::mouseClick(&matrix, Qt::LeftButton, {}, matrix.centre_of({0, 0}));
  ASSERT_TRUE(wait_for([this] { return !map().scene().arrows.back().is_chosen; }));
  EXPECT_TRUE(matrix.render_as(ui::FigureFormat::Svg).contains("(exploratory)"));

  click("export-map");
  auto* dialog = window().findChild<QFileDialog*>();
  dialog->findChild<QLineEdit*>("fileNameEdit")->setText(at("map.svg").c_str());
  static_cast<QDialog*>(dialog)->accept();
  EXPECT_THAT(read_file(at("map.svg")),
              testing::AllOf(testing::HasSubstr("&lt;b&gt;West (6)"), testing::HasSubstr("GeoNames"),
                             testing::HasSubstr("Exploratory")));

  // Later refits take each other's place.
  const RunId first_refit = session().run()->id;
  session().document().undo_stack().undo();
  ASSERT_TRUE(wait_for([&] { return session().run()->id > first_refit; }));
  EXPECT_EQ(session().document().runs().size(), 2);
}

TEST_F(OnTheMap, ReadyMadeRegionsGetAFieldOfTheirOwn) {
  QMenu* menu = find<QPushButton>("add-regions").menu();
  emit menu->aboutToShow();
  const QList<QAction*> actions = menu->actions();
  (*std::ranges::find(actions, "US census regions", &QAction::text))->trigger();
  ASSERT_TRUE(wait_for([this] { return rows("regions") == 4; }));
  const auto labels = stored_values("census region");
  EXPECT_EQ(std::tuple(labels.at(0), labels.at(14), labels.at(15)), std::tuple("West", "South", "Northeast"));
}

TEST_F(OnTheMap, MeasuredDistancesColourTheSpeakers) {
  find<QTabBar>("map-tabs").setCurrentIndex(1);
  auto& model = find<QComboBox>("distance-model");
  model.setCurrentIndex(model.findData("mfcc"));
  click("measure-distances");
  ASSERT_TRUE(wait_for([this] { return map().scene().has_scaling_key; }));
  std::set<QRgb> shades;
  for (const ui::Dot& dot : map().scene().dots) shades.insert(dot.marker.symbol.colour);
  EXPECT_GT(shades.size(), 8);
  ui::export_map(map().scene(), map().viewport(), at("map.png"));
  EXPECT_EQ(QImage(at("map.png").c_str()).height(), 3 * map().height());
}

TEST_F(OnTheMap, AnImageIsFittedByThreeOfItsPoints) {
  QImage picture(40, 30, QImage::Format_RGB32);
  picture.fill(Qt::red);
  picture.save(at("scan.png").c_str());
  geography().set_setup({geography().projection(), at("scan.png"), {0.4, 0, 0, 0.3, -0.2, -0.15}}, "laying");
  ASSERT_TRUE(wait_for([this] { return !map().scene().image.isNull(); }));
  const auto on_screen = [this](QPointF point) {
    return map()
        .viewport()
        .to_screen(ui::MapSetup::load(session().document().project()).image_place.map(point))
        .toPoint();
  };
  const std::vector<std::pair<QPointF, QPoint>> marks{
      {{0.1, 0.1}, {100, 100}}, {{0.9, 0.2}, {600, 120}}, {{0.5, 0.9}, {300, 420}}};
  for (const auto& [point, target] : marks) drag({on_screen(point), target});
  for (const auto& [point, target] : marks) EXPECT_LE((on_screen(point) - target).manhattanLength(), 3);
}

}  // namespace
}  // namespace isogloss::test
