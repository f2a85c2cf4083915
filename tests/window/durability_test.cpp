#include <QApplication>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>

#include "core/audio/wav_writer.h"
#include "core/jobs/train.h"
#include "core/project/backups.h"
#include "tests/support/archive_site.h"
#include "tests/support/hardship.h"
#include "tests/window/driver.h"
#include "ui/audio_notice.h"
#include "ui/base/qt_text.h"

namespace isogloss::test {
namespace {

class Keeping : public Window {
 protected:
  Path project_file() const { return at("study.isogloss"); }
  void make_project() const { make_glide_project(at(""), {.speakers_per_class = 3, .seconds = 1}); }
  void open_project() { window().open_paths({project_file()}); }
  FieldId tune() { return session().corpus().field("tune").id; }
  RecordingId nth(std::size_t index) { return session().corpus().recordings.at(index).id; }
  std::string shown(std::size_t index) { return session().corpus().recordings.at(index).value(tune()); }
  void label_here(std::vector<RecordingId> recordings, const QString& value) {
    session().document().set_label(recordings, tune(), value);
  }
  void label_elsewhere(std::size_t index, const std::string& value) {
    Project other = Project::open(project_file());
    save_labels(other, std::array{LabelEdit{nth(index), tune(), Label{value}}});
  }
  bool is_shown(const QString& name) {
    const auto* widget = window().findChild<QWidget*>(name);
    return widget != nullptr && widget->isVisible();
  }
  void click_when_shown(const QString& name) {
    ASSERT_TRUE(soon([&] { return is_shown(name); })) << name.toStdString();
    auto& button = find(name);
    QTest::mouseClick(&button, Qt::LeftButton);
  }
  static bool soon(const std::function<bool()>& condition) { return QTest::qWaitFor(condition, 30'000); }
};

TEST_F(Keeping, FollowsAnotherProgramAndUndoLeavesItsLabelsAlone) {
  make_project();
  open_project();
  label_here({nth(0), nth(1), nth(2)}, "mine");
  label_elsewhere(0, "seen");
  ASSERT_TRUE(soon([&] { return shown(0) == "seen"; }));
  label_elsewhere(1, "not yet seen");
  session().document().undo_stack().undo();
  EXPECT_THAT(stored_values("tune"),
              testing::ElementsAre("seen", "not yet seen", "falling", "rising", "rising", "rising"));
  ASSERT_TRUE(soon([&] { return shown(1) == "not yet seen"; }));

  label_here({nth(0), nth(1)}, "falling");
  Project other = Project::open(project_file());
  train(other, {.label = "tune", .model = "mfcc-cnn", .folds = 2, .epochs = 1}, {});
  ASSERT_TRUE(soon([&] { return session().document().runs().size() == 1; }));
  EXPECT_TRUE(session().document().undo_stack().canUndo());
}

TEST_F(Keeping, ForgetsItsHistoryWhenAnotherProgramChangesOneOfItsTiers) {
  make_project();
  open_project();
  ui::Annotations& annotations = session().document().annotations();
  annotations.add_tiers("adding", {Tier{.recording = nth(0)}});
  Project other = Project::open(project_file());
  std::vector<Annotation> added{{.span = {Ticks(0), Ticks(100)}, .text = "theirs"}};
  replace_annotations(other, annotations.tiers().at(0).id, {}, added);
  ASSERT_TRUE(soon([&] { return annotations.tiers().at(0).annotations.size() == 1; }));
  EXPECT_FALSE(session().document().undo_stack().canUndo());
}

TEST_F(Keeping, NoticesMovedAndChangedAudioAndMendsBoth) {
  make_project();
  std::filesystem::rename(at("audio"), at("elsewhere"));
  write_wav(at("audio/rising-1-1.wav"), sine(200, 2), kRate);
  std::filesystem::remove(at("elsewhere/rising-1-1.wav"));
  open_project();
  ASSERT_TRUE(soon([&] { return is_shown("audio-notice"); }));
  EXPECT_THAT(find<QLabel>("audio-notice-text").text().toStdString(), testing::HasSubstr("5 recordings is missing"));
  find<ui::AudioNotice>("audio-notice").relink_from(at("elsewhere"));
  EXPECT_THAT(take_message(), testing::HasSubstr("Found the audio of 5 recordings"));
  ASSERT_TRUE(soon([&] { return session().corpus().recordings[0].path == at("elsewhere/falling-1-1.wav"); }));
  click_when_shown("accept-changed-audio");
  click_when_shown("confirm");
  ASSERT_TRUE(soon([&] { return !is_shown("audio-notice"); }));
  EXPECT_EQ(session().corpus().recordings.at(3).audio.duration, from_seconds(2));
  EXPECT_EQ(shown(3), "rising");
}

TEST_F(Keeping, ADamagedProjectComesBackAsItWasLastClosed) {
  make_project();
  open_project();
  label_here({nth(0)}, "last edit");
  window().close();
  ASSERT_TRUE(soon([&] { return list_backups(project_file()).size() == 2; }));
  window().show();
  scribble_on(project_file(), 0, 5000);
  open_project();
  EXPECT_EQ(window().workbench(), nullptr);
  click_when_shown("confirm");
  click_when_shown("restore-backup");
  ASSERT_TRUE(soon([&] { return window().workbench() != nullptr; }));
  EXPECT_EQ(shown(0), "last edit");
}

TEST_F(Keeping, RestoresABackupOfTheOpenProject) {
  make_project();
  open_project();
  label_here({nth(0)}, "mistake");
  find<QAction>("restore").trigger();
  click_when_shown("restore-backup");
  ASSERT_TRUE(soon([&] { return window().workbench() != nullptr; }));
  EXPECT_EQ(shown(0), "falling");
  EXPECT_EQ(list_backups(project_file()).at(0).kind, BackupKind::BeforeRestoring);
}

TEST_F(Keeping, AnEditThatCannotBeSavedIsNotShown) {
  make_project();
  open_project();
  {
    const FullDisk full(0);
    label_here({nth(0)}, "lost");
  }
  EXPECT_THAT(take_message(), testing::HasSubstr("disk is full"));
  EXPECT_EQ(shown(0), "falling");
}

TEST_F(Keeping, CollectsFromATableIntoANewProject) {
  set_environment("no_proxy", "127.0.0.1");
  ArchiveSite site;
  write_wav(at("tone.wav"), sine(200, 0.5), kRate);
  site.serve("/a.wav", {{read_file(at("tone.wav"))}});
  const Path table = write("list.csv", "ID,link\nGA072," + site.serve_page("/1", "<audio src=a.wav></audio>") + "\n");
  find<QAction>("collect").trigger();
  EXPECT_FALSE(find("start-collecting").isEnabled());
  find<QLineEdit>("collect-table").setText(ui::path_text(table));
  find<QDoubleSpinBox>("collect-pause").setValue(0);
  ASSERT_TRUE(soon([&] { return find("start-collecting").isEnabled(); }));
  click_when_shown("start-collecting");
  ASSERT_TRUE(soon([&] { return !session().corpus().recordings.empty(); }));
  EXPECT_EQ(session().corpus().recordings[0].path, at("list-audio/GA072.wav"));
}

}  // namespace
}  // namespace isogloss::test
