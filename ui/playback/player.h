#pragma once

#include <QAudioSink>
#include <QElapsedTimer>
#include <QTimer>
#include <memory>

#include "core/audio/programme.h"
#include "ui/playback/sound.h"

namespace isogloss::ui {

/// Plays stretches of a sound, to the sample, on the default output.
class Player : public QObject {
  Q_OBJECT

 public:
  Player();
  ~Player() override {
    if (sink_) sink_->reset();
  }

  void play(std::shared_ptr<const Sound> sound, const Programme& programme);
  void stop();
  bool is_playing() const { return sound_ != nullptr; }
  /// Of what is being heard. None when stopped.
  std::optional<Ticks> position() const;
  /// The last sample has been heard, and the output is about to close.
  bool is_played_out() const { return is_playing() && stream_->is_over_after(samples_heard()); }

 signals:
  void playing_changed(bool is_playing);
  /// The programme has been heard to its end. It follows `playing_changed`.
  void finished();
  void moved();
  void failed(const QString& message);

 private:
  void feed();
  std::int64_t samples_heard() const;

  std::shared_ptr<const Sound> sound_;
  std::unique_ptr<ProgrammeStream> stream_;
  /// Qt's output handles events while it is destroyed, which must not happen in the middle of an edit.
  std::unique_ptr<QAudioSink, QScopedPointerDeleteLater> sink_;
  QIODevice* output_ = nullptr;
  QByteArray unwritten_;
  /// Since the output last had room for more.
  QElapsedTimer stalled_;
  QTimer timer_;
};

}  // namespace isogloss::ui
