#include "ui/pages/teach/quiz_scores.h"

#include "ui/base/qt_text.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

QuizScores::QuizScores(QPushButton* again)
    : people_title_(make_label({}, "title")),
      model_title_(make_label({}, "title")),
      note_(make_paragraph()),
      people_(new ConfusionPlot),
      model_(new ConfusionPlot) {
  people_title_->setObjectName("people-score");
  model_title_->setObjectName("model-score");
  people_->setObjectName("people-matrix");
  model_->setObjectName("model-matrix");
  people_->setAccessibleName(tr("The people's confusion matrix"));
  model_->setAccessibleName(tr("The model's confusion matrix"));
  const auto card = [](QLabel* title, ConfusionPlot* matrix) {
    return Growing{
        make_card(column({row({Growing{title}, matrix->make_export_button()}), Growing{make_scrollable(matrix)}}))};
  };
  setLayout(column(
      {Growing{row({card(people_title_, people_), card(model_title_, model_)}, 10)}, row({Growing{note_}, again}, 16)},
      10));
  setFocusProxy(people_);

  connect(people_, &ConfusionPlot::cell_chosen, this, [this](Cell cell) {
    model_->set_chosen({});
    want_next(
        [cell](const Question& item) { return item.recording.truth == cell.truth && item.hands[cell.predicted] > 0; });
  });
  connect(model_, &ConfusionPlot::cell_chosen, this, [this](Cell cell) {
    people_->set_chosen({});
    want_next([cell](const Question& item) {
      return Cell{item.recording.truth, item.recording.held_out->predicted} == cell;
    });
  });
}

void QuizScores::show_quiz(const Quiz& quiz, bool counts_hands) {
  quiz_ = quiz;
  const QuizScore score = score_quiz(quiz);
  people_title_->setText((counts_hands ? tr("Most hands: %1 of %2 right") : tr("You: %1 of %2 right"))
                             .arg(score.people_right)
                             .arg(score.answered));
  model_title_->setText(tr("The model: %1 of %2 right").arg(score.model_right).arg(score.answered));
  people_->show_matrix(qt_list(quiz.classes), score.people);
  model_->show_matrix(qt_list(quiz.classes), score.model);
  QStringList sentences{tr("Right answers lie on the diagonal. Click a cell to hear its speakers again.")};
  if (counts_hands) sentences << tr("The left matrix counts hands.");
  sentences
      << tr("Guessing gets 1 in %1 right, and a quiz is too short to show who is better.").arg(quiz.classes.size());
  note_->setText(sentences.join(' '));
}

void QuizScores::want_next(const std::function<bool(const Question&)>& is_in_cell) {
  for (std::size_t tried = 0; tried < quiz_.questions.size(); ++tried) {
    last_heard_ = (last_heard_ + 1) % quiz_.questions.size();
    const Question& question = quiz_.questions[last_heard_];
    if (!question.hands.empty() && is_in_cell(question)) return emit speaker_wanted(question.recording);
  }
}

}  // namespace isogloss::ui
