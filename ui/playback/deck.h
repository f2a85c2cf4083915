#pragma once

#include "ui/playback/player.h"
#include "ui/session/latest_task.h"

namespace isogloss::ui {

/// The one sound that the window shows and plays, with its selection.
class Deck : public QObject {
  Q_OBJECT

 public:
  Deck();

  /// Decodes in the background. Loading the same file again changes nothing.
  void load(const Path& path, const AudioInfo& info);
  void eject();

  /// Null if none is loaded.
  std::shared_ptr<const Sound> sound() const { return sound_; }
  /// Why the sound cannot be read, or empty.
  const QString& problem() const { return problem_; }
  Player& player() { return player_; }

  /// An empty one is a cursor.
  TimeSpan selection() const { return selection_; }
  void select(TimeSpan span);

  /// The selection, or from the cursor to the end.
  void play();
  void toggle() { player_.is_playing() ? player_.stop() : play(); }

 signals:
  void sound_changed();
  /// More samples, or a problem, have arrived.
  void sound_grew();
  void selection_changed();

 private:
  void fail(const QString& problem);

  std::shared_ptr<Sound> sound_;
  QString problem_;
  TimeSpan selection_;
  Player player_;
  QTimer growth_timer_;
  LatestTask decoding_;
};

}  // namespace isogloss::ui
