#include <QComboBox>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTabBar>

#include "tests/support/spoken_corpus.h"
#include "tests/support/tiny_whisper.h"
#include "tests/window/driver.h"
#include "ui/pages/words/hit_grid.h"
#include "ui/pages/words/vowel_plot.h"

namespace isogloss::test {
namespace {

using testing::HasSubstr;

class WordsWindow : public Window {
 protected:
  void open_readings(int speakers_per_class) {
    make_spoken_project(at(""), speakers_per_class);
    window().open_paths({at("study.isogloss")});
    ASSERT_TRUE(wait_for([&] { return window().workbench() != nullptr; }));
    session().select_field(session().corpus().field("reading").id);
    click("page-words");
    ASSERT_TRUE(wait_for([&] { return grid().hit_count() > 0; }));
  }

  void choose(const QString& name, const QString& text) {
    auto& combo = find<QComboBox>(name);
    combo.setCurrentIndex(combo.findText(text, Qt::MatchStartsWith));
    emit combo.activated(combo.currentIndex());
  }
  void finish_job() {
    ASSERT_TRUE(wait_for([&] { return !session().learner().is_running(); }));
  }
  void show_tab(int index) {
    find<QTabBar>("words-tabs").setCurrentIndex(index);
    QTest::qWait(20);
  }
  ui::HitGrid& grid() { return find<ui::HitGrid>("word-hits"); }
  std::ptrdiff_t stored_tiers(const std::string& name) {
    return std::ranges::count(load_tiers(Project::open(at("study.isogloss"))), name, &Tier::name);
  }
};

TEST_F(WordsWindow, FindsAWordPlaysDropsAndWritesIt) {
  open_readings(2);
  choose("word-model", "mfcc");
  click("page-listen");
  const Tier own = session().document().annotations().tiers().front();
  session().select_recording(own.recording);
  session().deck().select(own.annotations[4].span);
  press(Qt::Key_F, Qt::ControlModifier | Qt::ShiftModifier);
  finish_job();
  EXPECT_EQ(page(), ui::Page::Words);
  EXPECT_EQ(find<QLabel>("hits-summary").text(), "4 found by mfcc, the most alike first");
  EXPECT_EQ(grid().model()->headerData(0, Qt::Vertical).toString(), "odd\n2");

  if (environment("ISOGLOSS_LOOPBACK")) {
    std::vector<std::string> heard;
    const auto noting =
        QObject::connect(&session().deck().player(), &ui::Player::playing_changed, [&](bool is_playing) {
          if (is_playing) heard.push_back(session().recording()->name);
        });
    click("play-in-turn");
    ASSERT_TRUE(wait_for([&] { return !grid().is_taking_turns(); }));
    QObject::disconnect(noting);
    EXPECT_THAT(heard, testing::ElementsAre("odd-1", HasSubstr("plain"), "odd-2", HasSubstr("plain")));
  }

  QTest::mouseClick(grid().viewport(), Qt::LeftButton, {}, grid().visualRect(grid().model()->index(0, 1)).center());
  EXPECT_EQ(session().recording()->name, "odd-2");
  EXPECT_EQ(session().deck().selection(), grid().selected_hits().at(0).span);
  press(Qt::Key_Delete);
  EXPECT_EQ(grid().hit_count(), 3U);
  session().document().undo_stack().undo();
  EXPECT_EQ(grid().hit_count(), 4U);
  session().document().undo_stack().redo();

  click("write-hits");
  auto* question = window().findChild<QInputDialog*>();
  EXPECT_EQ(question->textValue(), "beside");
  question->accept();
  finish_job();
  EXPECT_EQ(stored_tiers("found"), 3);
  EXPECT_EQ(find<QComboBox>("hits-tier").currentText(), "found");
  session().document().undo_stack().undo();
  EXPECT_EQ(stored_tiers("found"), 0);
}

TEST_F(WordsWindow, AlignsAPassageUndoablyAndLeadsToTraining) {
  set_environment("HF_HUB_CACHE", at("hub"));
  write("hub/models--openai--whisper-base/refs/main", "rough");
  write_tiny_whisper(at("hub/models--openai--whisper-base/snapshots/rough"));
  open_readings(1);
  EXPECT_FALSE(find<QPushButton>("align").isEnabled());
  find("passage").setFocus();
  type(kPlainReading);
  click("align");
  finish_job();
  EXPECT_THAT(find<QLabel>("alignment-summary").text().toStdString(), HasSubstr("Aligned 2 of 2"));
  ASSERT_TRUE(wait_for([&] { return find<QComboBox>("hits-tier").currentText() == "words"; }));
  session().document().undo_stack().undo();
  EXPECT_EQ(stored_tiers("phones"), 0);
  session().document().undo_stack().redo();
  EXPECT_EQ(stored_tiers("phones"), 2);

  QTest::qWait(20);
  choose("hits-tier", "phones");
  choose("hits-text", "iː");
  EXPECT_EQ(grid().hit_count(), 2U);
  click("train-on-word");
  EXPECT_EQ(page(), ui::Page::Train);
  EXPECT_EQ(find<QLineEdit>("tier").text(), "phones");
  EXPECT_EQ(find<QLineEdit>("texts").text(), "iː");
}

TEST_F(WordsWindow, RanksWordsAndPlotsVowels) {
  open_readings(5);
  choose("word-model", "mfcc");
  show_tab(1);
  click("rank-words");
  finish_job();
  ASSERT_EQ(rows("ranking"), 8);
  EXPECT_EQ(cell("ranking", 0, 1), "1.00");
  click("hear-ranked");
  EXPECT_EQ(find<QComboBox>("hits-text").currentText(), cell("ranking", 0, 0));
  EXPECT_EQ(grid().hit_count(), 10U);

  show_tab(2);
  choose("vowel-tier", "sounds");
  click("measure-vowels");
  finish_job();
  find<QLineEdit>("vowel-texts").setText("i");
  auto& plot = find<ui::VowelPlot>("vowel-plot");
  const QByteArray numbers = plot.render_as(ui::FigureFormat::Csv);
  EXPECT_EQ(numbers.count('\n'), 3);
  EXPECT_THAT(numbers.toStdString(), HasSubstr(R"("iː","plain",5,5,)"));
  EXPECT_TRUE(plot.render_as(ui::FigureFormat::Svg).contains("Lobanov"));
}

}  // namespace
}  // namespace isogloss::test
