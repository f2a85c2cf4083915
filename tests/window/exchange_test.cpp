#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>

#include "tests/window/driver.h"
#include "ui/base/qt_text.h"
#include "ui/pages/listen/colleague_dialog.h"
#include "ui/pages/listen/exchange_actions.h"

namespace isogloss::test {
namespace {

using testing::HasSubstr;

class ExchangeWindow : public Window {
 protected:
  ExchangeWindow() {
    open_glides({.speakers_per_class = 2, .seconds = 1});
    session().select_recording(session().corpus().recordings[0].id);
  }

  void answer_file_dialog(const Path& file) {
    auto* dialog = window().findChild<QFileDialog*>();
    ASSERT_NE(dialog, nullptr);
    auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
    name->setText(ui::path_text(file));
    static_cast<QDialog*>(dialog)->accept();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    finish_job();
  }

  void finish_job() {
    ASSERT_TRUE(wait_for([this] { return !session().importer().is_running(); }));
  }
  const std::vector<Tier>& tiers() { return session().document().annotations().tiers(); }
};

TEST_F(ExchangeWindow, AnnotationsComeInUndoablyAndGoOutWithTheirLosses) {
  ui::import_annotations(session(), window().workbench());
  answer_file_dialog(write("labels.txt", "0\t0.5\ta\n0.25\t0.75\tb\n"));
  ASSERT_EQ(tiers().size(), 1U);

  ui::export_annotations(session(), window().workbench());
  answer_file_dialog(at("out"));
  EXPECT_THAT(take_message(), HasSubstr("overlap"));
  EXPECT_THAT(read_file(at("out.TextGrid")), HasSubstr("text = \"b\""));
  ui::export_corpus_annotations(session(), window().workbench());
  answer_file_dialog(at("all"));
  EXPECT_THAT(take_message(), HasSubstr("falling-1-1.TextGrid"));

  session().document().undo_stack().undo();
  EXPECT_TRUE(load_tiers(session().document().project()).empty());
  ui::import_corpus_annotations(session(), window().workbench());
  answer_file_dialog(at("all"));
  EXPECT_EQ(tiers().size(), 2U);
}

TEST_F(ExchangeWindow, LabelsGivenByHandCanGoAlongAsATier) {
  const Recording first = session().corpus().recordings[0];
  session().select_field(session().corpus().field("tune").id);
  session().document().set_label({&first.id, 1}, session().field()->id, "level");
  ui::export_corpus_annotations(session(), window().workbench());
  click("confirm");
  answer_file_dialog(at("all"));
  ui::import_annotation_files(session(), window().workbench(), {at("all")});
  finish_job();
  ASSERT_EQ(tiers().size(), 4U);
  EXPECT_EQ(tiers()[0].name, "tune");
  ASSERT_EQ(tiers()[0].annotations.size(), 1U);
  EXPECT_EQ(tiers()[0].annotations[0].text, "level");
  EXPECT_EQ(tiers()[0].annotations[0].span, (TimeSpan{{}, first.audio.duration}));
}

TEST_F(ExchangeWindow, AFileOfNoRecordingsNameIsOfferedToTheCurrentOne) {
  ui::import_annotation_files(session(), window().workbench(), {write("stray.txt", "0\t0.5\ta\n")});
  finish_job();
  EXPECT_TRUE(tiers().empty());
  click("confirm");
  finish_job();
  EXPECT_EQ(tiers().at(0).recording, session().recording()->id);
}

TEST_F(ExchangeWindow, DisagreementsWithAColleagueAreSettledByKey) {
  std::filesystem::copy_file(session().document().project().path(), at("theirs.isogloss"));
  {
    Project theirs = Project::open(at("theirs.isogloss"));
    const auto& recordings = session().corpus().recordings;
    const FieldId tune = session().corpus().field("tune").id;
    const Label level{.value = "level", .signature = Signature::now("second")};
    save_labels(theirs, std::vector<LabelEdit>{{recordings[1].id, tune, level},
                                               {recordings[2].id, tune, level},
                                               {recordings[3].id, add_field(theirs, "note"), level}});
  }
  ui::compare_with_colleague(session(), window().workbench());
  answer_file_dialog(at("theirs.isogloss"));
  ASSERT_EQ(rows("disagreements"), 2);
  QWidget& dialog = find("colleague");
  // With no window manager, nothing gives a dialog the focus, and it counts as active while its parent is.
  ASSERT_TRUE(QTest::qWaitForWindowExposed(&dialog));
  dialog.activateWindow();
  ASSERT_TRUE(QTest::qWaitFor([&] { return QApplication::activeWindow() == &dialog; }));

  QTest::keyClick(dialog.windowHandle(), Qt::Key_1);
  EXPECT_EQ(session().recording()->name, "rising-1-1");
  QTest::keyClick(dialog.windowHandle(), Qt::Key_2);
  EXPECT_THAT(stored_values("tune"), testing::ElementsAre("falling", "falling", "level", "rising"));
  EXPECT_EQ(cell("disagreements", 1, 5), "Took theirs");
  click("take-new-work");
  EXPECT_EQ(stored_values("note")[3], "level");
  session().document().undo_stack().undo();
  EXPECT_EQ(stored_values("note")[3], "");
}

}  // namespace
}  // namespace isogloss::test
