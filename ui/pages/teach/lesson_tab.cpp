#include "ui/pages/teach/lesson_tab.h"

#include "ui/base/qt_text.h"
#include "ui/pages/teach/split_sketch.h"
#include "ui/session/speaker_question.h"
#include "ui/style/shared_key.h"

namespace isogloss::ui {

LessonTab::LessonTab(Session& session)
    : session_(&session),
      leaky_(make_label({}, "huge")),
      leaky_caption_(make_paragraph()),
      sound_(make_label({}, "huge")),
      sound_caption_(make_paragraph()),
      moral_(make_paragraph({}, "large")),
      facts_(make_paragraph({}, "muted")),
      onward_(make_button({}, "lesson-onward", {}, true)) {
  leaky_->setObjectName("leaky-score");
  sound_->setObjectName("sound-score");
  moral_->setObjectName("lesson-moral");
  follow_type(moral_, [this] { moral_->setMinimumHeight(3 * moral_->fontMetrics().lineSpacing()); });
  QLabel* badge = make_label(tr("Leaky: not a result"), "badge");
  badge->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  badge->setObjectName("leaky-mark");
  QFrame* leaky = make_card(column({make_label(tr("Split at random"), "title"), Growing{new SplitSketch(false)},
                                    row({leaky_, Growing{column({row({badge, Stretch{}}), leaky_caption_}, 3)}}, 14)}),
                            14);
  QFrame* sound = make_card(column({make_label(tr("Split by speaker"), "title"), Growing{new SplitSketch(true)},
                                    row({sound_, Growing{sound_caption_}}, 14)}),
                            14);
  for (QFrame* card : {leaky, sound}) card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  setLayout(column({Growing{row({Growing{leaky}, Growing{sound}}, 10)},
                    make_card(column({moral_, row({Growing{facts_}, onward_}, 16)}, 4), 14)},
                   10));
  show_step(Step::Nothing);

  share_keys_with_buttons(this, tr("Go on in the lesson"), {Qt::Key_Return, Qt::Key_Enter},
                          [this] { onward_->click(); });
  connect(onward_, &QPushButton::clicked, this, &LessonTab::go_on);
  connect(&session.learner(), &JobRunner::running_changed, this, [this] { show_step(step_); });
  connect(&session, &Session::field_selected, this, [this] { show_step(Step::Nothing); });
  connect(&session.document(), &Document::labels_changed, this, [this] { show_step(Step::Nothing); });
}

void LessonTab::go_on() {
  setFocus();
  if (step_ == Step::Nothing) return confirm_speakers(*session_, this, [this] { compute(); });
  show_step(step_ == Step::Shuffled ? Step::Nothing : static_cast<Step>(static_cast<int>(step_) + 1));
}

void LessonTab::compute() {
  session_->learner().start(
      tr("The lesson cannot be given."),
      [this, field = *session_->field(), path = session_->document().project().path()](const Monitor& monitor) {
        return [this, field,
                lesson = teach_leak(Project::open(path), field.name, 1, monitor)](const QStringList& warnings) {
          if (session_->field() == nullptr || *session_->field() != field) return;
          lesson_ = lesson;
          notes_ = warnings;
          show_step(Step::AtRandom);
        };
      });
}

QString LessonTab::moral() const {
  const auto& [at_random, by_speaker] = scores();
  const bool has_fallen = at_random.balanced_accuracy > std::max(lesson_.chance(), by_speaker.high.balanced_accuracy);
  const QString own_share = percent_text(lesson_.own_speaker_share);
  switch (step_) {
    case Step::Nothing:
      return tr(
          "We cut the recordings into chunks of one second. A model far simpler than Train's gives each test "
          "chunk the label of the learnt chunk that sounds most like it. Does it matter which chunks we test?");
    case Step::AtRandom:
      return tr("The model was never tested on a chunk that it had learnt, and guessing would get %1. So has it "
                "learnt the classes? What will it score on speakers whom it has never heard?")
          .arg(percent_text(lesson_.chance()));
    case Step::BySpeaker:
      return (has_fallen
                  ? tr("Split at random, %1 of the test chunks were matched with their own speaker. The model knew "
                       "the voice and the room. Only the split by speaker says how it does with new people.")
                  : tr("Here the leak gained little, though %1 of the test chunks were matched with their own "
                       "speaker. Only the split by speaker could tell us that."))
          .arg(own_share);
    case Step::Shuffled:
      return has_fallen ? tr("Now each speaker has a made-up label, so there is nothing to learn, and yet the leaky "
                             "score beats guessing. That is why Isogloss splits every run by speaker.")
                        : tr("Now each speaker has a made-up label, so there is nothing to learn. Whatever a score has "
                             "above guessing is luck or the leak. Isogloss splits every run by speaker.");
  }
  return {};
}

QString LessonTab::facts() const {
  const Evaluation& by_speaker = scores().by_speaker;
  QStringList sentences{tr("Chunks labelled rightly, averaged over %1 classes of %2 speakers in all. Guessing gets %3.")
                            .arg(lesson_.classes.size())
                            .arg(by_speaker.speakers)
                            .arg(percent_text(lesson_.chance()))};
  if (step_ == Step::BySpeaker && by_speaker.high.balanced_accuracy < lesson_.chance())
    sentences << tr("Worse than guessing means that the voices most alike are in different classes.");
  return (sentences + notes_).join(' ');
}

void LessonTab::show_step(Step step) {
  step_ = step;
  const auto& [at_random, by_speaker] = scores();
  const QString labels = step == Step::Shuffled ? tr("Made-up labels") : tr("True labels");
  const bool shows_leaky = step >= Step::AtRandom;
  const bool shows_sound = step >= Step::BySpeaker;
  leaky_->setText(shows_leaky ? percent_text(at_random.balanced_accuracy) : "?");
  leaky_caption_->setText(shows_leaky ? tr("%1, on voices that it has heard").arg(labels) : QString());
  sound_->setText(shows_sound ? percent_text(by_speaker.scores.balanced_accuracy) : "?");
  sound_caption_->setText(shows_sound ? tr("%3, on new voices\n95% interval: %1 to %2")
                                            .arg(percent_text(by_speaker.low.balanced_accuracy),
                                                 percent_text(by_speaker.high.balanced_accuracy), labels)
                                      : QString());
  moral_->setText(moral());
  facts_->setText(shows_leaky ? facts()
                              : tr("It is computed on this project in a few seconds, and nothing is stored."));
  const std::array next{tr("Score it, split at random"), tr("Now split by speaker"), tr("Now make up the labels"),
                        tr("Start again")};
  const bool is_busy = step == Step::Nothing && session_->learner().is_running();
  onward_->setText(is_busy ? tr("Working…") : next.at(static_cast<std::size_t>(step)));
  onward_->setEnabled(!is_busy && session_->field() != nullptr);
}

}  // namespace isogloss::ui
