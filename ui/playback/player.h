#pragma once

#include <QAudioSink>
#include <QTimer>
#include <memory>

#include "ui/playback/sound.h"

namespace isogloss::ui {

/// Plays a stretch of a sound, to the sample, on the default output.
class Player : public QObject {
  Q_OBJECT

 public:
  Player();

  void play(std::shared_ptr<const Sound> sound, TimeSpan span);
  void stop();
  bool is_playing() const { return sound_ != nullptr; }
  /// Of what is being heard. None when stopped.
  std::optional<Ticks> position() const;

 signals:
  void playing_changed(bool is_playing);
  void moved();
  void failed(const QString& message);

 private:
  void feed();
  std::int64_t samples_heard() const;

  std::shared_ptr<const Sound> sound_;
  std::unique_ptr<QAudioSink> sink_;
  QIODevice* output_ = nullptr;
  QTimer timer_;
  std::int64_t first_ = 0;
  std::int64_t next_ = 0;
  std::int64_t end_ = 0;
};

}  // namespace isogloss::ui
