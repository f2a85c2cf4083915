#pragma once

#include <QWidget>

#include "ui/session/session.h"

namespace isogloss::ui {

/// Plays for one view without selecting anything, so that no other view names the speaker. Space stops it and plays
/// again, and it stops when the view is hidden.
class SpeakerPlayer : public QObject {
  Q_OBJECT

 public:
  SpeakerPlayer(Session& session, QWidget* view);

  /// What the run heard of it.
  void play(const RunRecording& item);
  void play(const Path& file, const AudioInfo& info, const std::vector<TimeSpan>& spans = {});
  Deck& deck() { return deck_; }

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  Session* session_;
  Deck deck_;
};

}  // namespace isogloss::ui
