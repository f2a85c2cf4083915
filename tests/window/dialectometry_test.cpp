#include <QComboBox>
#include <QLabel>

#include "tests/window/driver.h"
#include "ui/map/scaling_colours.h"
#include "ui/pages/dialectometry/dendrogram.h"
#include "ui/pages/dialectometry/dialectometry_panel.h"
#include "ui/pages/dialectometry/speaker_scatter.h"

namespace isogloss::test {
namespace {

TEST_F(Window, DialectometryMeasuresPlaysSelectsAndExports) {
  open_glides({.speakers_per_class = 4, .takes = 1, .seconds = 2});
  ui::DialectometryPanel panel(session());
  panel.resize(1100, 600);
  panel.show();
  auto* model = panel.findChild<QComboBox*>("distance-model");
  model->setCurrentIndex(model->findData("mfcc"));
  QTest::mouseClick(panel.findChild<QWidget*>("measure-distances"), Qt::LeftButton);
  ASSERT_TRUE(wait_for([&] { return panel.result() != nullptr; }));
  EXPECT_EQ(panel.findChild<QLabel*>("distance-summary")->text(), "8 of 8 recordings, measured by mfcc");
  EXPECT_EQ(ui::scaling_colours(*panel.result()).size(), 8U);

  auto* scatter = panel.findChild<ui::SpeakerScatter*>();
  QTest::qWait(100);
  const RecordingId wanted = session().corpus().recordings[5].id;
  const QPoint dot = scatter->position_of(wanted);
  QTest::mouseClick(scatter, Qt::LeftButton, {}, dot);
  ASSERT_NE(session().recording(), nullptr);
  EXPECT_EQ(session().recording()->id, wanted);
  if (environment("ISOGLOSS_LOOPBACK")) {
    EXPECT_TRUE(session().deck().player().is_playing());
  }
  session().deck().player().stop();

  std::vector<RecordingId> selected;
  QObject::connect(&panel, &ui::DialectometryPanel::recordings_selected,
                   [&](const std::vector<RecordingId>& recordings) { selected = recordings; });
  QTest::mousePress(scatter, Qt::LeftButton, {}, dot + QPoint(0, -4));
  for (const QPoint corner : {QPoint(4, 4), QPoint(-4, 4)}) QTest::mouseMove(scatter, dot + corner);
  QTest::mouseRelease(scatter, Qt::LeftButton, {}, dot + QPoint(-4, 4));
  EXPECT_THAT(selected, testing::ElementsAre(wanted));

  auto* tree = panel.findChild<ui::Dendrogram*>();
  QTest::mouseClick(tree, Qt::LeftButton, {}, {10, qRound(tree->yAxis->coordToPixel(0))});
  EXPECT_EQ(selected.size(), 4U);

  session().document().rename_class(session().field()->id, "rising", "<b>=up");
  session().document().remove_recordings({wanted});
  EXPECT_TRUE(selected.empty());
  EXPECT_EQ(scatter->render_as(ui::FigureFormat::Csv).count('\n'), 8);
  EXPECT_THAT(tree->render_as(ui::FigureFormat::Svg).toStdString(), testing::HasSubstr("&lt;b&gt;=up (3)"));
}

}  // namespace
}  // namespace isogloss::test
