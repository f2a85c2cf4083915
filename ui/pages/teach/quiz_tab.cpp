#include "ui/pages/teach/quiz_tab.h"

#include <QRandomGenerator>
#include <QSpinBox>
#include <numeric>

#include "ui/base/qt_text.h"
#include "ui/pages/teach/class_pad.h"
#include "ui/pages/teach/quiz_scores.h"
#include "ui/style/shared_key.h"
#include "ui/style/theme.h"

namespace isogloss::ui {
namespace {

bool is_any_hand_up(const std::vector<std::size_t>& hands) {
  return std::ranges::any_of(hands, [](std::size_t count) { return count > 0; });
}

}  // namespace

QuizTab::QuizTab(Session& session)
    : session_(&session),
      player_(session, this),
      seed_(QRandomGenerator::global()->generate()),
      length_(new QSpinBox),
      manner_(make_combo("quiz-manner", tr("How people answer"))),
      start_(make_button(tr("Start the quiz"), "start-quiz", "play", true)),
      advice_(make_paragraph()),
      progress_(make_label({}, "figure")),
      feedback_(make_paragraph({}, "title")),
      onward_(make_button({}, "quiz-onward")) {
  setObjectName("quiz");
  QPushButton* again = make_button(tr("Another quiz"), "another-quiz");
  scores_ = new QuizScores(again);
  addWidget(make_setup());
  addWidget(make_question());
  addWidget(scores_);
  enter(Setup);
  share_keys_with_buttons(this, tr("Go on in the quiz"), {Qt::Key_Return, Qt::Key_Enter}, [this] {
    if (currentIndex() == Setup) return start_->click();
    // A second Enter must not skip a speaker unheard.
    if (currentIndex() == Asking && onward_->property("role") == "primary") onward_->click();
  });
  connect(again, &QPushButton::clicked, this, [this] { enter(Setup); });
  connect(scores_, &QuizScores::speaker_wanted, this, [this](const RunRecording& item) { player_.play(item); });
  connect(&session, &Session::run_selected, this, &QuizTab::prepare);
  connect(&session.document(), &Document::runs_changed, this, &QuizTab::prepare);
  connect(&session.document(), &Document::corpus_replaced, this, &QuizTab::prepare);
}

QWidget* QuizTab::make_setup() {
  length_->setObjectName("quiz-length");
  length_->setAccessibleName(tr("Number of speakers"));
  length_->setRange(1, 50);
  length_->setValue(8);
  manner_->addItems({tr("One answer"), tr("A show of hands")});
  manner_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  advice_->setObjectName("quiz-advice");
  QBoxLayout* content = column(
      {make_label(tr("Can you do better than the model?"), "figure"),
       make_paragraph(tr("You will hear speakers whom the model had never heard, and say which class each belongs to. "
                         "At the end, your mistakes stand beside the model's."),
                      "large"),
       advice_,
       row({make_label(tr("Speakers")), length_, make_label(tr("Answer by")), manner_, Stretch{}, start_}, 10)},
      14);
  QFrame* card = make_card(content, 20);
  examples_ = new ClassPad("example", tr("Hear an example before the quiz"), card);
  content->insertWidget(3, examples_, 1);

  connect(examples_, &ClassPad::chosen, this, [this](std::size_t label) { player_.play(*quiz_.examples[label]); });
  connect(length_, &QSpinBox::valueChanged, this, &QuizTab::prepare);
  connect(start_, &QPushButton::clicked, this, [this] { ask(0); });
  return card;
}

QWidget* QuizTab::make_question() {
  QPushButton* replay = make_button(tr("Play again"), "quiz-replay", "play");
  QPushButton* end = make_button(tr("End the quiz"), "end-quiz");
  replay->setToolTip(tr("Play or stop (Space)"));
  progress_->setObjectName("quiz-progress");
  feedback_->setObjectName("quiz-feedback");
  feedback_->setAlignment(Qt::AlignCenter);
  follow_type(feedback_, [this] { feedback_->setMinimumHeight(2 * feedback_->fontMetrics().lineSpacing()); });
  QBoxLayout* content =
      column({row({progress_, replay, Stretch{}, end}, 16), feedback_, row({Stretch{}, onward_, Stretch{}})}, 14);
  QFrame* card = make_card(content, 20);
  answers_ = new ClassPad("answer", tr("Answer in the quiz"), card);
  content->insertWidget(2, answers_, 1);

  connect(replay, &QPushButton::clicked, &deck(), &Deck::toggle);
  connect(&deck().player(), &Player::playing_changed, replay, [replay](bool is_playing) {
    replay->setText(is_playing ? tr("Stop") : tr("Play again"));
    replay->setIcon(icon(is_playing ? "stop" : "play"));
  });
  connect(end, &QPushButton::clicked, this, &QuizTab::finish);
  connect(answers_, &ClassPad::hands_changed, this, &QuizTab::update_onward);
  connect(answers_, &ClassPad::chosen, this, [this](std::size_t label) {
    std::vector<std::size_t> hands(quiz_.classes.size());
    hands[label] = 1;
    answer(std::move(hands));
  });
  connect(onward_, &QPushButton::clicked, this, [this] {
    if (quiz_.questions[asked_].hands.empty() && is_any_hand_up(answers_->hands())) return answer(answers_->hands());
    asked_ + 1 < quiz_.questions.size() ? ask(asked_ + 1) : finish();
  });
  return card;
}

bool QuizTab::counts_hands() const { return manner_->currentIndex() == 1; }

void QuizTab::showEvent(QShowEvent* /*event*/) { prepare(); }

void QuizTab::enter(Stage stage) {
  deck().eject();
  setCurrentIndex(stage);
  setFocusProxy(currentWidget());
  if (isVisible()) setFocus();
  prepare();
}

void QuizTab::prepare() {
  if (!isVisible() || currentIndex() != Setup || session_->run() == nullptr) return;
  try {
    quiz_ = draw_quiz(load_results(session_->document().project(), *session_->run()), session_->corpus(),
                      to_index(length_->value()), seed_);
    advice_->setText(tr("Before you start, you can hear an example of each class:"));
  } catch (const std::exception& failure) {
    quiz_ = {};
    advice_->setText(qt(describe_failure(failure)));
  }
  set_role(advice_, quiz_.questions.empty() ? "warning" : "large");
  start_->setEnabled(!quiz_.questions.empty());
  examples_->show_classes(qt_list(quiz_.classes), false);
  for (std::size_t label = 0; label < quiz_.classes.size(); ++label) {
    examples_->button(label)->setIcon(icon("play", &Colours::accent));
    examples_->button(label)->setEnabled(quiz_.examples[label].has_value());
  }
}

void QuizTab::ask(std::size_t number) {
  asked_ = number;
  enter(Asking);
  progress_->setText(tr("Speaker %1 of %2").arg(number + 1).arg(quiz_.questions.size()));
  feedback_->setText(counts_hands() ? tr("Count the hands for each class: type the number, and Tab to the next.")
                                    : tr("Which is it? Click a class, or press its number."));
  answers_->show_classes(qt_list(quiz_.classes), counts_hands());
  // The pad's controls are the newest, and so would come last of all in the window.
  const QList<QSpinBox*> counts = answers_->findChildren<QSpinBox*>();
  setTabOrder(counts.empty() ? static_cast<QWidget*>(answers_->button(quiz_.classes.size() - 1)) : counts.back(),
              onward_);
  update_onward();
  player_.play(quiz_.questions[number].recording);
}

void QuizTab::answer(std::vector<std::size_t> hands) {
  Question& question = quiz_.questions[asked_];
  question.hands = std::move(hands);
  const std::size_t truth = question.recording.truth;
  const HeldOut& model = *question.recording.held_out;
  const QString name = qt(quiz_.classes[truth]);
  const QString people = counts_hands()
                             ? tr("It was %1, which had %2 of %3 hands.")
                                   .arg(name, QString::number(question.hands[truth]),
                                        QString::number(std::reduce(question.hands.begin(), question.hands.end())))
                             : (question.favourite() == truth ? tr("Yes, it was %1.") : tr("No, it was %1.")).arg(name);
  feedback_->setText(people + '\n' +
                     (model.predicted == truth ? tr("The model was right: it said %1, and was %2 sure.")
                                               : tr("The model was wrong: it said %1, and was %2 sure."))
                         .arg(qt(quiz_.classes[model.predicted]), percent_text(model.probabilities[model.predicted])));
  setFocus();
  answers_->reveal(truth, question.favourite());
  update_onward();
}

void QuizTab::update_onward() {
  const bool is_answered = !quiz_.questions[asked_].hands.empty();
  const bool is_ready = is_answered || is_any_hand_up(answers_->hands());
  const QString next = asked_ + 1 < quiz_.questions.size() ? tr("Next speaker (Enter)") : tr("See the scores (Enter)");
  onward_->setText(is_answered ? next : is_ready ? tr("Show the answer (Enter)") : tr("Skip this speaker"));
  set_role(onward_, is_ready ? "primary" : nullptr);
}

void QuizTab::finish() {
  seed_ = QRandomGenerator::global()->generate();
  if (score_quiz(quiz_).answered == 0) return enter(Setup);
  scores_->show_quiz(quiz_, counts_hands());
  enter(Scored);
}

}  // namespace isogloss::ui
