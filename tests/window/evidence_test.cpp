#include "core/jobs/evidence.h"

#include <QListWidget>
#include <QSignalSpy>

#include "core/jobs/train.h"
#include "core/project/run_store.h"
#include "tests/window/listening.h"
#include "ui/base/qt_text.h"
#include "ui/pages/evidence/telling_button.h"
#include "ui/pages/listen/ipa.h"
#include "ui/style/fitting_label.h"

namespace isogloss::test {
namespace {

using testing::HasSubstr;

class ShowingWhy : public Window {
 protected:
  ShowingWhy() { open_glides({.speakers_per_class = 3, .seconds = 2}); }

  void train_a_cnn() {
    Project project = Project::open(at("study.isogloss"));
    train(project, {.label = "tune", .model = "mfcc-cnn", .folds = 2, .epochs = 2}, {});
    session().document().reload_runs();
  }
  void listen() {
    click_row("recordings", 0);
    press(Qt::Key_Return);
  }
  const std::optional<ui::EvidenceLayer>& lane() { return find<ui::Timeline>("timeline").evidence(); }
};

TEST_F(ShowingWhy, TheLaneOverlayAndLayersComeFromTheHeldOutFold) {
  listen();
  press(Qt::Key_Y);
  EXPECT_THAT(lane()->message.toStdString(), HasSubstr("Train a model first"));
  train_a_cnn();
  for (const RunRecording& item : load_run_recordings(session().document().project(), session().run()->id)) {
    session().select_recording(item.id);
    ASSERT_TRUE(wait_for([&] { return lane()->evidence != nullptr; }));
    EXPECT_THAT(find<QLabel>("evidence-status").text().toStdString(),
                HasSubstr(fmt::format("Fold {} never heard this speaker", item.held_out->fold + 1)));
    EXPECT_EQ(lane()->label, item.held_out->predicted);
  }
  press(Qt::Key_G);
  EXPECT_EQ(session().deck().selection(), lane()->telling.front());

  press(Qt::Key_Y, Qt::ShiftModifier);
  click("evidence-cancel");
  EXPECT_FALSE(find("evidence-cancel").isVisible());
  const QImage plain = find("timeline").grab().toImage();
  press(Qt::Key_Y, Qt::ShiftModifier);
  ASSERT_TRUE(wait_for([&] { return lane()->picture != nullptr; }));
  EXPECT_NE(find("timeline").grab().toImage(), plain);

  press(Qt::Key_M, Qt::ShiftModifier);
  ASSERT_TRUE(wait_for([&] { return rows("layers") == 2; }));
  EXPECT_EQ(rows("feature-maps"), 64);
  find<QListWidget>("layers").setCurrentRow(1);
  EXPECT_EQ(rows("feature-maps"), 32);
}

TEST_F(ShowingWhy, MissingWeightsAreNamedInTheLaneWhichCanBeClosed) {
  train_a_cnn();
  std::filesystem::remove_all(session().document().project().side_folder());
  listen();
  press(Qt::Key_Y);
  EXPECT_TRUE(wait_for([&] { return lane()->message.contains("weights of run 1 are missing"); }));
  press(Qt::Key_Y);
  EXPECT_FALSE(lane());
}

TEST_F(ShowingWhy, ACellPlaysEachOfItsRecordingsInTurn) {
  SKIP_WITHOUT_LOOPBACK();
  train_a_cnn();
  click("page-results");
  session().select_cell(ui::ClassPair{"rising", "rising"});
  if (rows("cell-recordings") < 2) session().select_cell(ui::ClassPair{"rising", "falling"});
  const int count = rows("cell-recordings");
  auto& button = find<ui::TellingButton>("play-telling");
  const QSignalSpy played(&button, &ui::TellingButton::playing);
  find("matrix").setFocus();
  press(Qt::Key_Space);
  EXPECT_EQ(button.text(), "Stop");
  ASSERT_TRUE(wait_for([&] { return button.text() != "Stop"; }));
  EXPECT_EQ(played.size(), count);
  EXPECT_EQ(ui::qt(session().recording()->name), cell("cell-recordings", count - 1, 0));

  press(Qt::Key_Space);
  ASSERT_TRUE(wait_for([&] { return played.size() > count; }));
  session().deck().player().stop();
  ASSERT_TRUE(wait_for([&] { return button.text() != "Stop"; }));
  EXPECT_EQ(played.size(), count + 1);
}

TEST(FittingLabel, ShowsWholePartsOrAnEllipsisAndNeverRunsOver) {
  ui::FittingLabel label("details");
  label.set_parts({"a first part that is long", "second", "third"});
  std::set<QString> whole;
  for (int width = 30; width < 500; ++width) {
    label.resize(width, 20);
    EXPECT_LE(label.fontMetrics().horizontalAdvance(label.shown_text()), width);
    if (label.shown_text().contains("second")) whole.insert(label.shown_text());
  }
  EXPECT_THAT(whole, testing::UnorderedElementsAre("a first part that is long · second …", label.text()));
}

class PhoneticCodes : public Sandbox {};

TEST_F(PhoneticCodes, GiveWhatTheyGiveInPraat) {
  std::string script;
  std::string expected;
  for (const auto& [code, symbol] : ui::symbols_by_code().asKeyValueRange()) {
    script += fmt::format("appendInfoLine: backslashTrigraphsToUnicode$(\"{}\")\n", code.toStdString());
    expected += symbol.toStdString() + "\n";
  }
  const std::string command = fmt::format("praat_nogui --no-pref-files --utf8 --run '{}' >'{}'",
                                          write("codes.praat", script).string(), at("symbols").string());
  ASSERT_EQ(std::system(command.c_str()), 0);
  EXPECT_GT(ui::symbols_by_code().size(), 100);
  EXPECT_EQ(read_file(at("symbols")), expected);
}

}  // namespace
}  // namespace isogloss::test
