#include <QTableView>

#include "core/jobs/regions.h"
#include "tests/window/driver.h"
#include "ui/session/class_keys.h"

namespace isogloss::test {
namespace {

using testing::ElementsAre;

class ComingBack : public Window {
 protected:
  void reopen() {
    window().open_paths({session().document().project().path()});
    QApplication::processEvents();
  }
  void label(std::size_t index, const QString& value) {
    session().document().set_label(std::array{session().corpus().recordings.at(index).id}, session().field()->id,
                                   value);
  }
  std::vector<std::string> keys() { return ui::classes_by_key(session().document(), session().field()->id, 99); }
};

TEST_F(ComingBack, NumberKeysMeanTheSameInTheTableAndInRapidModeAndOnAnotherDay) {
  open_glides({.speakers_per_class = 3, .seconds = 0.3});
  session().select_field(*session().document().add_field("pace"));
  label(0, "slow");
  label(1, "fluent");
  label(2, "halting");
  reopen();
  click_row("recordings", 3);
  press(Qt::Key_1);
  click("page-listen");
  press(Qt::Key_R);
  press(Qt::Key_3);
  press(Qt::Key_2);
  EXPECT_THAT(stored_values("pace"), ElementsAre("slow", "fluent", "halting", "slow", "halting", "fluent"));
}

TEST_F(ComingBack, AClassThatIsUndoneOrMergedLeavesTheList) {
  open_glides({.speakers_per_class = 2, .seconds = 0.2});
  label(0, "a slip");
  EXPECT_THAT(keys(), ElementsAre("falling", "rising", "a slip"));
  press(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_EQ(rows("classes"), 2);
  label(0, "Falling");
  const std::array renamings{SimilarLabel{*session().field(), "Falling", "falling"},
                             SimilarLabel{*session().field(), "rising", "climbing"}};
  session().document().rename_classes("merging", renamings);
  EXPECT_THAT(keys(), ElementsAre("falling", "climbing"));
  EXPECT_EQ(rows("classes"), 2);
  press(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_THAT(keys(), ElementsAre("falling", "rising", "Falling"));
}

TEST_F(ComingBack, RenamingAClassRenamesItsRegion) {
  open_glides({.speakers_per_class = 1, .seconds = 0.2});
  ui::Document& document = session().document();
  const Field field = *session().field();
  save_regions(document.project(), field.id, std::array{MapRegion{"rising", {{{{0, 0}, {0, 9}, {9, 9}}}}}});
  document.rename_classes("renaming", std::array{SimilarLabel{field, "rising", "climbing"}});
  EXPECT_EQ(load_regions(document.project()).at(field.id).front().name, "climbing");
  press(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_EQ(load_regions(document.project()).at(field.id).front().name, "rising");
}

TEST_F(ComingBack, AProjectOpensWhereItWasLeft) {
  open_glides({.speakers_per_class = 3, .seconds = 1});
  const FieldId field = *session().document().add_field("pace");
  session().select_field(field);
  find<QTableView>("recordings").sortByColumn(0, Qt::DescendingOrder);
  click_row("recordings", 1);
  const RecordingId recording = session().recording()->id;
  const TimeSpan selection{from_seconds(0.25), from_seconds(0.5)};
  session().deck().select(selection);
  click("page-listen");
  reopen();
  EXPECT_EQ(page(), ui::Page::Listen);
  EXPECT_EQ(session().field()->id, field);
  EXPECT_EQ(session().recording()->id, recording);
  EXPECT_EQ(session().deck().selection(), selection);
  click("page-corpus");
  EXPECT_EQ(cell("recordings", 0, 0), "rising-3-1");
}

TEST_F(ComingBack, ARemovedFieldComesBackWithItsLabelsAndItsRole) {
  open_glides({.speakers_per_class = 1, .seconds = 0.2});
  const Corpus before = session().corpus();
  session().document().remove_field(*before.speaker_field);
  session().document().remove_field(before.field("tune").id);
  EXPECT_EQ(session().corpus().fields.size(), before.fields.size() - 2);
  press(Qt::Key_Z, Qt::ControlModifier);
  press(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_EQ(load_corpus(session().document().project()), before);
}

}  // namespace
}  // namespace isogloss::test
