#include "ui/pages/evidence/telling_button.h"

#include "core/base/spans.h"
#include "core/jobs/evidence.h"
#include "ui/base/qt_text.h"
#include "ui/style/theme.h"

namespace isogloss::ui {
namespace {

std::set<std::size_t> classes_named(const Run& run, const std::string& name) {
  std::set<std::size_t> labels;
  for (std::size_t label = 0; label < run.classes.size(); ++label) {
    if (run.classes[label] == name || parent_class(run.classes[label]) == name) labels.insert(label);
  }
  return labels;
}

}  // namespace

TellingButton::TellingButton(Session& session) : session_(&session), task_(session, this) {
  setObjectName("play-telling");
  setToolTip(
      tr("Plays, from each recording in turn, the few seconds that sound most like the class that it was taken "
         "for (Space in the matrix)"));
  connect(this, &QPushButton::clicked, this, [this] { is_on_ ? stop() : start(); });
  connect(&task_, &ExplainTask::failed, this, [this](const QString& message) {
    stop();
    emit session_->announced(message);
  });
  connect(&task_, &ExplainTask::progressed, this, [this](const QString& text) {
    if (!is_sounding_) emit session_->announced(tr("Finding the most telling seconds. %1").arg(text));
  });
  const Player* player = &session.deck().player();
  connect(player, &Player::failed, this, &TellingButton::stop);
  connect(player, &Player::finished, this, [this] {
    if (std::exchange(is_sounding_, false)) go_on();
  });
  // Queued, so that it comes after `finished`, if that is why the sound stopped.
  connect(
      player, &Player::playing_changed, this,
      [this, player] {
        if (is_sounding_ && !player->is_playing()) stop();
      },
      Qt::QueuedConnection);
  offer({}, {});
}

void TellingButton::offer(std::vector<Item> items, const std::string& name) {
  stop();
  items_ = std::move(items);
  class_ = name;
  setVisible(!items_.empty());
}

void TellingButton::start() {
  session_->deck().player().stop();
  is_on_ = true;
  next_to_find_ = 0;
  setText(tr("Stop"));
  setIcon(ui::icon("stop"));
  go_on();
}

void TellingButton::stop() {
  is_on_ = false;
  task_.cancel();
  found_.clear();
  if (std::exchange(is_sounding_, false)) session_->deck().player().stop();
  setText(tr("Most telling"));
  setIcon(ui::icon("play"));
}

void TellingButton::go_on() {
  constexpr std::size_t kAhead = 2;
  if (!is_sounding_ && !found_.empty()) {
    const Clip clip = found_.front();
    found_.pop_front();
    play(clip);
  }
  if (!is_on_ || task_.is_busy()) return;
  if (next_to_find_ < items_.size() && found_.size() < kAhead) return find_next();
  if (!is_sounding_) stop();
}

void TellingButton::find_next() {
  const std::size_t index = next_to_find_++;
  task_.request([this, index, item = items_[index], name = class_](const Project& project, const Run& run,
                                                                   const Monitor& monitor) -> std::function<void()> {
    Subject subject;
    try {
      subject = recording_subject(project, run, item.recording, item.spans);
    } catch (const Error& reason) {
      // One recording that has gone is no reason not to hear the others.
      return [this, message = qt(reason.what())] {
        emit session_->announced(message);
        go_on();
      };
    }
    std::vector<TimeSpan> spans = explain(project, run, subject, monitor).telling(classes_named(run, name));
    if (const auto& heard = subject.excerpt.source.spans; !heard.empty()) spans = intersect_spans(spans, heard);
    return [this, clip = Clip{index, spans}] {
      if (!clip.spans.empty() && session_->corpus().find(items_[clip.item].recording) != nullptr)
        found_.push_back(clip);
      go_on();
    };
  });
}

void TellingButton::play(const Clip& clip) {
  Deck& deck = session_->deck();
  session_->select_recording(items_[clip.item].recording);
  if (!deck.sound()) return stop();
  const TimeSpan span{clip.spans.front().start, clip.spans.back().end};
  deck.select(span);
  emit playing(to_row(clip.item));
  emit session_->announced(tr("%1 of %2: %3 from %4 to %5.")
                               .arg(QString::number(clip.item + 1), QString::number(items_.size()),
                                    qt(session_->recording()->name), clock_text(to_seconds(span.start), 1),
                                    clock_text(to_seconds(span.end), 1)));
  is_sounding_ = true;
  deck.player().play(deck.sound(), {.spans = clip.spans});
}

}  // namespace isogloss::ui
