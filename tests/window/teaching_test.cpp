#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <set>

#include "core/audio/synthesiser.h"
#include "core/audio/wav_writer.h"
#include "core/jobs/train.h"
#include "core/project/run_store.h"
#include "tests/window/driver.h"
#include "ui/base/qt_text.h"
#include "ui/pages/teach/quiz_tab.h"
#include "ui/plots/confusion_plot.h"
#include "ui/style/theme.h"
#include "ui/tour/tour.h"

namespace isogloss::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class InClass : public Window {
 protected:
  InClass() { open_glides({.speakers_per_class = 4, .seconds = 2}); }

  void train_quickly() {
    train(session().document().project(), {.label = "tune", .model = "knn", .folds = 2}, {});
    session().document().reload_runs();
  }
  std::string text_of(const QString& name) const { return find<QLabel>(name).text().toStdString(); }
  const Quiz& quiz() const { return find<ui::QuizTab>("quiz").quiz(); }
  std::string visible_text() {
    QStringList texts;
    for (const QWidget* widget : window().findChildren<QWidget*>()) {
      if (widget->isVisible()) texts << widget->property("text").toString() << widget->toolTip();
    }
    return texts.join('\n').toStdString();
  }
  void wait_for_step(const char* title) {
    ASSERT_TRUE(QTest::qWaitFor([&] { return text_of("tour-title") == title; }, 30'000)) << text_of("tour-title");
    QTest::qWait(120);
  }
  std::string describe_page_sizes() {
    QString text;
    for (const QWidget* shown : window().workbench()->findChildren<QWidget*>()) {
      if (shown->windowTitle().isEmpty()) continue;
      const QSize needed = shown->minimumSizeHint();
      text += QString("%1 needs %2 × %3. ").arg(shown->windowTitle()).arg(needed.width()).arg(needed.height());
    }
    return text.toStdString();
  }
  QRect place_of(const QString& name) { return {find(name).mapTo(&window(), QPoint()), find(name).size()}; }
};

TEST_F(InClass, TheQuizHidesTheAnswerAndScoresBothOnTheSameSpeakers) {
  click("page-teach");
  EXPECT_TRUE(find("teach-go-train").isVisible());
  train_quickly();
  click("page-teach");
  find<QSpinBox>("quiz-length").setValue(4);
  press(Qt::Key_Return);
  const std::string first_screen = visible_text();
  std::size_t model_right = 0;
  for (std::size_t number = 0; number < 3; ++number) {
    const RunRecording asked = quiz().questions.at(number).recording;
    EXPECT_EQ(find<ui::QuizTab>("quiz").deck().sound()->source().path.stem(), asked.name);
    const std::string counter = "Speaker " + std::to_string(number + 1) + " of 4";
    EXPECT_EQ(ui::qt(visible_text()).replace(ui::qt(counter), "Speaker 1 of 4").toStdString(), first_screen);
    EXPECT_THAT(visible_text(), Not(HasSubstr(asked.speaker)));
    press(Qt::Key_Return);
    EXPECT_EQ(text_of("quiz-progress"), counter);
    const bool is_right = number != 1;
    type((asked.truth == 0) == is_right ? "1" : "2");
    type("12");
    EXPECT_THAT(text_of("quiz-feedback"),
                HasSubstr((is_right ? "Yes, it was " : "No, it was ") + quiz().classes[asked.truth]));
    model_right += asked.held_out->predicted == asked.truth ? 1 : 0;
    press(Qt::Key_Return);
  }
  click("quiz-onward");  // Skips the last.
  EXPECT_EQ(text_of("people-score"), "You: 2 of 3 right");
  EXPECT_EQ(text_of("model-score"), "The model: " + std::to_string(model_right) + " of 3 right");

  QTest::qWait(50);
  const RunRecording& missed = quiz().questions[1].recording;
  auto& matrix = find<ui::ConfusionPlot>("people-matrix");
  QTest::mouseClick(&matrix, Qt::LeftButton, {}, matrix.centre_of({missed.truth, 1 - missed.truth}));
  EXPECT_EQ(find<ui::QuizTab>("quiz").deck().sound()->source().path.stem(), missed.name);
}

TEST_F(InClass, AShowOfHandsIsTypedIn) {
  train_quickly();
  click("page-teach");
  find<QComboBox>("quiz-manner").setCurrentIndex(1);
  click("start-quiz");
  type("12");
  press(Qt::Key_Tab);
  type("3");
  click("answer-1");
  press(Qt::Key_Tab);
  press(Qt::Key_Return);
  EXPECT_THAT(quiz().questions[0].hands, testing::ElementsAre(12, 4));
  EXPECT_THAT(text_of("quiz-feedback"), HasSubstr("of 16 hands"));
  click("end-quiz");
  EXPECT_TRUE(find<ui::ConfusionPlot>("people-matrix").render_as(ui::FigureFormat::Csv).contains("12,4"));
}

TEST_F(InClass, AStudentIsPlacedAndKeptOnlyOnRequest) {
  SKIP_WITHOUT_LOOPBACK();
  train_quickly();
  click("page-teach");
  press(Qt::Key_S, Qt::AltModifier);
  const Speech speech = synthesise("I came here by bus this morning, and it was late.", {"gmw/en-US", "f1"});
  write_wav(at("student.wav"), speech.samples, speech.rate);
  session().deck().load(at("student.wav"), inspect_audio(at("student.wav"), {}));
  press(Qt::Key_Return);
  session().deck().play();
  ASSERT_TRUE(wait_for([this] { return !session().deck().player().is_playing(); }));
  press(Qt::Key_Return);
  ASSERT_TRUE(wait_for([this] { return !session().learner().is_running(); }));
  ASSERT_EQ(rows("voice-speakers"), 5);
  EXPECT_THAT(text_of("voice-note"), HasSubstr("cannot say where you are from"));
  EXPECT_EQ(stored_values("tune").size(), 8);
  click("voice-keep");
  ASSERT_TRUE(wait_for([this] { return !session().importer().is_running(); }));
  EXPECT_EQ(stored_values("tune").size(), 9);
}

TEST_F(InClass, TheLessonGoesStepByStepAndStoresNothing) {
  click("page-teach");
  press(Qt::Key_K, Qt::AltModifier);
  press(Qt::Key_Return);
  ASSERT_TRUE(wait_for([this] { return !session().learner().is_running(); }));
  EXPECT_THAT(text_of("leaky-score"), testing::EndsWith("%"));
  EXPECT_TRUE(find("leaky-mark").isVisible());
  EXPECT_EQ(text_of("sound-score"), "?");
  press(Qt::Key_Return);
  EXPECT_THAT(text_of("sound-score"), testing::EndsWith("%"));
  press(Qt::Key_Return);
  EXPECT_THAT(text_of("lesson-moral"), HasSubstr("made-up label"));
  EXPECT_TRUE(load_runs(session().document().project()).empty());
  session().document().set_label(std::array{session().corpus().recordings[0].id}, session().field()->id, "level");
  EXPECT_EQ(text_of("leaky-score"), "?");
}

TEST_F(InClass, TheTourFollowsWhatTheUserDoes) {
  SKIP_WITHOUT_LOOPBACK();
  const QPointer tour(new ui::Tour(window().workbench()));
  click_row("recordings", 0);
  press(Qt::Key_Space);
  wait_for_step("Train a model");
  EXPECT_TRUE(place_of("tour-ring").contains(place_of("page-train")));
  click("page-train");
  QTest::qWait(150);
  EXPECT_TRUE(place_of("tour-ring").contains(place_of("train")));
  EXPECT_FALSE(place_of("tour").intersects(place_of("train")));

  set_number("epochs", 100'000);
  click("train");
  wait_for_step("It learns five times");
  click("stop-training");
  wait_for_step("Train a model");
  click("knn");
  set_number("epochs", 1);
  click("train");
  wait_for_step("Find a mistake");
  press(Qt::Key_L, Qt::AltModifier);
  EXPECT_TRUE(QTest::qWaitFor([&] { return tour.isNull(); }));
  EXPECT_EQ(window().findChild<QWidget*>("tour-ring"), nullptr);
}

TEST_F(InClass, NextAloneLeadsThroughTheWholeTour) {
  train_quickly();
  const QPointer tour(new ui::Tour(window().workbench()));
  std::set<ui::Page> seen;
  for (int presses = 0; presses < 20 && !tour.isNull(); ++presses) {
    QTest::qWait(120);
    seen.insert(page());
    EXPECT_TRUE(find("tour-ring").isVisible()) << text_of("tour-title");
    EXPECT_TRUE(window().rect().contains(place_of("tour"))) << text_of("tour-title");
    press(Qt::Key_N, Qt::AltModifier);
    QTest::qWait(150);
  }
  EXPECT_TRUE(tour.isNull());
  EXPECT_EQ(seen, (std::set{ui::Page::Corpus, ui::Page::Listen, ui::Page::Train, ui::Page::Results, ui::Page::Teach}));
}

TEST_F(Window, TheStartPageOffersTheTour) {
  click("take-tour");
  EXPECT_TRUE(find("tour").isVisible());
  click("cancel-job");
  EXPECT_TRUE(wait_for([this] { return window().findChild<ui::Tour*>() == nullptr; }));
}

TEST_F(InClass, APresentationFitsAProjectorAndLeavesExportsAlone) {
  SKIP_WITHOUT_LOOPBACK();  // For its screen of 1280 × 720.
  train_quickly();
  click("page-results");
  const auto exported_lettering = [this] {
    return QString(find<ui::ConfusionPlot>("matrix").render_as(ui::FigureFormat::Svg)).split('\n').filter("<text");
  };
  const QStringList lettering = exported_lettering();
  ASSERT_FALSE(lettering.empty());
  const int usual = find("recordings").fontMetrics().height();
  press(Qt::Key_F11);
  EXPECT_GT(find("recordings").fontMetrics().height(), 1.2 * usual);
  EXPECT_TRUE(exported_lettering() == lettering);
  for (QAction* showing : window().workbench()->page_actions()) {
    showing->trigger();
    QApplication::processEvents();
  }
  const QSize needed = window().minimumSizeHint();
  EXPECT_TRUE(needed.width() <= 1280 && needed.height() <= 720) << describe_page_sizes();
  window().close();
  EXPECT_EQ(ui::type_scale(), 1);
}

}  // namespace
}  // namespace isogloss::test
