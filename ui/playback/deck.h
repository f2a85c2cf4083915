#pragma once

#include "ui/base/latest_task.h"
#include "ui/playback/player.h"

namespace isogloss::ui {

struct PlayStyle {
  bool loops = false;
  double speed = 1;
  /// Gives what is to be heard of a stretch. Null for all of it.
  std::function<std::vector<TimeSpan>(TimeSpan)> filter;
};

/// An interval itself, or a little on either side of a point.
inline TimeSpan audible_around(TimeSpan span) {
  const Ticks margin = span.empty() ? from_seconds(0.25) : Ticks{};
  return {span.start - margin, span.end + margin};
}

/// The one sound that the window shows and plays, with its selection.
class Deck : public QObject {
  Q_OBJECT

 public:
  Deck();

  /// Decodes in the background. Loading the same file again changes nothing.
  void load(const Path& path, const AudioInfo& info);
  void eject();
  /// From 0, or none for the mean of all. It holds for later sounds that have such a channel.
  void set_channel(std::optional<int> channel);

  /// Null if none is loaded.
  std::shared_ptr<const Sound> sound() const { return sound_; }
  Ticks duration() const { return sound_ ? sound_->info().duration : Ticks{}; }
  /// Why the sound cannot be read, or empty.
  const QString& problem() const { return problem_; }
  Player& player() { return player_; }

  /// An empty one is a cursor.
  TimeSpan selection() const { return selection_; }
  void select(TimeSpan span);

  /// Takes effect at once if something is playing.
  void set_style(PlayStyle style);
  /// The selection, or from the cursor to the end.
  void play();
  void play(TimeSpan span);
  void toggle() { player_.is_playing() ? player_.stop() : play(); }

 signals:
  /// Another sound is about to take the place of this one.
  void ejecting();
  void sound_changed();
  /// More samples, another channel or a problem have arrived.
  void sound_grew();
  void selection_changed();

 private:
  void open(const Path& path, const AudioInfo& info);
  void close();
  void fail(const QString& problem);

  std::shared_ptr<Sound> sound_;
  /// The sound before this one, so that going back and forth between two costs nothing.
  std::shared_ptr<Sound> last_;
  /// The file's size and time when each was read.
  std::string stamp_;
  std::string last_stamp_;
  bool is_decoded_ = false;
  std::optional<int> channel_;
  QString problem_;
  TimeSpan selection_;
  PlayStyle style_;
  TimeSpan played_;
  Player player_;
  QTimer growth_timer_;
  LatestTask decoding_;
};

}  // namespace isogloss::ui
