#include "ui/playback/player.h"

#include <QMediaDevices>
#include <algorithm>
#include <vector>

namespace isogloss::ui {

Player::Player() {
  timer_.setInterval(16);
  connect(&timer_, &QTimer::timeout, this, &Player::feed);
}

void Player::play(std::shared_ptr<const Sound> sound, TimeSpan span) {
  stop();
  QAudioFormat format;
  format.setSampleRate(sound->rate());
  format.setChannelCount(1);
  format.setSampleFormat(QAudioFormat::Float);
  const QAudioDevice device = QMediaDevices::defaultAudioOutput();
  if (!device.isNull()) {
    sink_ = std::make_unique<QAudioSink>(device, format);
    sink_->setBufferSize(format.bytesForDuration(250'000));
  }
  output_ = sink_ ? sink_->start() : nullptr;
  if (output_ == nullptr) {
    sink_.reset();
    emit failed(
        tr("No sound output can be opened. Connect speakers or headphones, or check the system's sound settings."));
    return;
  }
  first_ = next_ = sample_at(span.start, sound->rate());
  end_ = sample_at(span.end, sound->rate());
  sound_ = std::move(sound);
  timer_.start();
  emit playing_changed(true);
  feed();
}

void Player::stop() {
  if (!is_playing()) return;
  timer_.stop();
  sink_->reset();
  sink_.reset();
  sound_.reset();
  emit playing_changed(false);
  emit moved();
}

std::int64_t Player::samples_heard() const { return sink_->processedUSecs() * sound_->rate() / 1'000'000; }

std::optional<Ticks> Player::position() const {
  if (!is_playing()) return std::nullopt;
  return time_of_sample(std::min(first_ + samples_heard(), end_), sound_->rate());
}

void Player::feed() {
  const bool is_complete = sound_->is_complete();
  const std::int64_t decoded = sound_->samples().size();
  if (is_complete) end_ = std::min(end_, decoded);
  const bool is_broken = sink_->state() == QAudio::StoppedState;
  if (is_broken) emit failed(tr("The sound output went away. Check that it is connected, and play again."));
  if (is_broken || first_ + samples_heard() >= end_ + sound_->rate() / 10) return stop();

  // Silence follows the end, since an output waits for a full buffer before it plays a short stretch.
  constexpr std::int64_t kSampleSize = sizeof(float);
  const std::int64_t room = sink_->bytesFree() / kSampleSize;
  const std::int64_t count = decoded >= end_ ? room : std::clamp<std::int64_t>(decoded - next_, 0, room);
  if (count > 0) {
    std::vector<float> block(static_cast<std::size_t>(count));
    sound_->samples().read(
        next_, std::span(block).first(static_cast<std::size_t>(std::clamp<std::int64_t>(end_ - next_, 0, count))));
    next_ += std::max<qint64>(0, output_->write(reinterpret_cast<const char*>(block.data()), count * kSampleSize)) /
             kSampleSize;
  }
  emit moved();
}

}  // namespace isogloss::ui
