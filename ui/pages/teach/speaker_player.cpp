#include "ui/pages/teach/speaker_player.h"

#include <QEvent>

#include "ui/style/shared_key.h"

namespace isogloss::ui {

SpeakerPlayer::SpeakerPlayer(Session& session, QWidget* view) : session_(&session) {
  view->installEventFilter(this);
  share_keys_with_buttons(view, tr("Play or stop"), {Qt::Key_Space}, [this] { deck_.toggle(); });
  connect(&deck_.player(), &Player::failed, this, [this](const QString& message) {
    // The deck's own words name the file.
    emit session_->announced(deck_.problem().isEmpty() ? message
                                                       : tr("This audio cannot be read. Try another speaker."));
  });
}

void SpeakerPlayer::play(const RunRecording& item) {
  const Recording* recording = session_->corpus().find(item.id);
  recording != nullptr ? play(recording->path, recording->audio, item.spans) : play({}, {});
}

void SpeakerPlayer::play(const Path& file, const AudioInfo& info, const std::vector<TimeSpan>& spans) {
  session_->deck().player().stop();
  deck_.load(file, info);
  deck_.set_style({.filter = [spans](TimeSpan) { return spans; }});
  deck_.play();
}

bool SpeakerPlayer::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::Hide) deck_.player().stop();
  return false;
}

}  // namespace isogloss::ui
