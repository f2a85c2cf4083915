#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QTabWidget>

#include "core/audio/wav_writer.h"
#include "core/project/run_store.h"
#include "tests/support/tiny_whisper.h"
#include "tests/window/driver.h"
#include "ui/playback/recorder.h"
#include "ui/plots/confusion_plot.h"
#include "ui/plots/curves_panel.h"

namespace isogloss::test {
namespace {

using testing::HasSubstr;

/// The highest correlation of `part` with any stretch of `whole`, from a sample of its samples.
double best_match(const std::vector<float>& whole, const std::vector<float>& part) {
  double best = 0;
  for (std::size_t start = 0; start + part.size() <= whole.size(); ++start) {
    double product = 0;
    double whole_power = 1e-9;
    double part_power = 0;
    for (std::size_t n = 0; n < part.size(); n += 41) {
      product += whole[start + n] * part[n];
      whole_power += whole[start + n] * whole[start + n];
      part_power += part[n] * part[n];
    }
    best = std::max(best, product / std::sqrt(whole_power * part_power));
  }
  return best;
}

TEST_F(Window, ImportLabelTrainClickACellAndHearTheSpeaker) {
  SKIP_WITHOUT_LOOPBACK();
  write_glide_corpus(at("tapes"), {.speakers_per_class = 8});
  write("tapes/empty.wav", "");
  drop({at("tapes")});
  EXPECT_THAT(take_message(), HasSubstr("empty.wav: the file is empty"));
  ASSERT_EQ(rows("recordings"), 16);

  click("first-field");
  auto* naming = window().findChild<QInputDialog*>();
  naming->setTextValue("tune");
  naming->accept();
  window().activateWindow();
  ASSERT_TRUE(QTest::qWaitForWindowActive(&window()));
  for (const auto& [first, value] : {std::pair{0, "<b>falling"}, {8, "rising"}}) {
    click_row("recordings", first);
    click_row("recordings", first + 7, Qt::ShiftModifier);
    press(Qt::Key_L);
    type(value);
    press(Qt::Key_Return);
  }
  ASSERT_EQ(std::ranges::count(stored_values("tune"), "<b>falling"), 8);

  click("page-train");
  set_number("folds", 2);
  set_number("epochs", 60);
  train_and_wait();
  EXPECT_FALSE(find<ui::CurvesPanel>("curves").points().empty());
  EXPECT_THAT(find<QLabel>("verdict").text().toStdString(), HasSubstr("is better than chance on 16 speakers"));

  auto& matrix = find<ui::ConfusionPlot>("matrix");
  QTest::mouseClick(&matrix, Qt::LeftButton, {}, matrix.centre_of({1, 1}));
  ASSERT_EQ(rows("cell-recordings"), session().run()->evaluation.confusion[1][1]);
  const QString name = cell("cell-recordings", 0, 0);
  EXPECT_TRUE(name.startsWith("rising"));

  ui::Recorder ear;
  ear.start(at("heard.wav"));
  QTest::qWait(300);
  click_row("cell-recordings", 0);
  EXPECT_EQ(page(), ui::Page::Listen);
  EXPECT_EQ(find<QLabel>("listen-name").text(), name);
  ASSERT_TRUE(session().deck().player().is_playing());
  ASSERT_TRUE(wait_for([this] { return !session().deck().player().is_playing(); }));
  QTest::qWait(300);

  // Of all the recordings, the one that was clicked must be the one that came out.
  const std::vector<float> heard = read_all({ear.finish()}, ui::Recorder::kRate);
  for (const Recording& recording : session().corpus().recordings) {
    const double match =
        best_match(heard, read_all({recording.path, {{from_seconds(0.6), from_seconds(0.9)}}}, ui::Recorder::kRate));
    EXPECT_EQ(match > 0.98, recording.name == name.toStdString()) << recording.name << " " << match;
  }
}

TEST_F(Window, TheDemoBeatsChanceInTwoClicks) {
  click("try-demo");
  ASSERT_TRUE(wait_for([this] { return page() == ui::Page::Train; }));
  EXPECT_TRUE(find("synthetic").isVisible());
  train_and_wait();
  EXPECT_TRUE(session().run()->evaluation.better_than_chance());
  EXPECT_THAT(find<QLabel>("verdict").text().toStdString(), HasSubstr("synthetic"));
  EXPECT_TRUE(find<ui::ConfusionPlot>("matrix").render_as(ui::FigureFormat::Svg).contains("synthetic voices"));
}

class WhileTraining : public Window {
 protected:
  WhileTraining() {
    open_glides({.speakers_per_class = 3});
    click("page-train");
    set_number("epochs", 100'000);
    click("train");
    EXPECT_TRUE(wait_for([this] { return find<ui::CurvesPanel>("curves").points().size() > 2; }));
  }
};

TEST_F(WhileTraining, LabellingGoesOnAndStopStoresNothing) {
  click("page-corpus");
  click_row("recordings", 0);
  press(Qt::Key_2);
  EXPECT_EQ(stored_values("tune")[0], "rising");
  click("page-train");
  click("stop-training");
  ASSERT_TRUE(wait_for([this] { return !session().learner().is_running(); }));
  EXPECT_TRUE(load_runs(session().document().project()).empty());
  EXPECT_THAT(find<QLabel>("training-status").text().toStdString(), HasSubstr("Stopped"));
}

TEST_F(WhileTraining, ClosingTheWindowAsksAndThenStopsCleanly) {
  EXPECT_FALSE(window().close());
  find<QAbstractButton>("confirm").click();
  EXPECT_FALSE(window().isVisible());
  QTest::qWait(100);
  const Project project = Project::open(at("study.isogloss"));
  EXPECT_TRUE(load_runs(project).empty());
  for (const auto& entry : std::filesystem::directory_iterator(project.side_folder()))
    EXPECT_EQ(entry.path().filename(), "backups");
}

TEST_F(Window, TrainSaysWhatIsLackingAndEstimatesEachModel) {
  open_glides({.speakers_per_class = 3, .seconds = 1});
  click_row("recordings", 0);
  press(Qt::Key_Delete);
  click("page-train");
  ASSERT_TRUE(wait_for([this] { return !find("train").isEnabled(); }));
  EXPECT_THAT(find<QLabel>("plan").text().toStdString(), HasSubstr("“falling” has 2"));
  press(Qt::Key_Z, Qt::ControlModifier);
  ASSERT_TRUE(wait_for([this] { return find<QLabel>("cnn-3x3-time").text().startsWith("about"); }));
  EXPECT_TRUE(wait_for([this] { return find("train").isEnabled(); }));
}

TEST_F(Window, ADownloadIsAskedForWithItsSize) {
  set_environment("HF_HUB_CACHE", at("empty-hub"));
  open_glides({.speakers_per_class = 3, .seconds = 1});
  click("page-train");
  click("whisper-base");
  click("train");
  EXPECT_THAT(take_message(), HasSubstr("290 MB"));
  EXPECT_FALSE(session().learner().is_running());
  EXPECT_FALSE(std::filesystem::exists(at("empty-hub")));
}

class WithRun : public Window {
 protected:
  WithRun() {
    open_glides({.speakers_per_class = 10, .seconds = 2});
    for (const int row : {0, 10}) {
      click_row("recordings", row);
      press(Qt::Key_Delete);
    }
    click("page-train");
    click("whisper-tiny");
    find<QLineEdit>("encoder-folder").setText(write_tiny_whisper(at("encoder")).c_str());
    train_and_wait();
  }
};

TEST_F(WithRun, SuggestionsAreAcceptedAndRejectedByKeyboard) {
  EXPECT_FALSE(find("stale").isVisible());
  click("page-predict");
  click("suggest");
  ASSERT_TRUE(wait_for([this] { return rows("suggestions") == 2; }));
  EXPECT_EQ(std::ranges::count(stored_values("tune"), ""), 2);
  const Recording* first = session().recording();
  press(Qt::Key_Y);
  EXPECT_TRUE(first->name.starts_with(first->value(session().run()->field) + "-1"));
  EXPECT_EQ(first->label(session().run()->field)->source, LabelSource::Model);
  press(Qt::Key_N);
  EXPECT_EQ(rows("suggestions"), 0);
  EXPECT_EQ(std::ranges::count(stored_values("tune"), ""), 1);
  press(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_EQ(rows("suggestions"), 1);
  click("page-results");
  EXPECT_TRUE(find("stale").isVisible());
}

TEST_F(WithRun, TheMicrophoneIsPredicted) {
  SKIP_WITHOUT_LOOPBACK();
  click("page-predict");
  find<QTabWidget>("predict-tabs").setCurrentIndex(2);
  write_wav(at("student.wav"), glides(true, 40, 1, 4), kRate);
  session().deck().load(at("student.wav"), inspect_audio(at("student.wav"), {}));
  click("record");
  session().deck().play();
  QTest::qWait(3500);
  click("record");
  ASSERT_TRUE(wait_for([this] { return !session().learner().is_running(); }));
  EXPECT_TRUE(cell("new-predictions", 0, 1).startsWith("rising")) << cell("new-predictions", 0, 1).toStdString();
}

}  // namespace
}  // namespace isogloss::test
