#include "ui/playback/player.h"

#include <QMediaDevices>
#include <algorithm>
#include <vector>

namespace isogloss::ui {

Player::Player() {
  timer_.setInterval(16);
  connect(&timer_, &QTimer::timeout, this, &Player::feed);
}

void Player::play(std::shared_ptr<const Sound> sound, const Programme& programme) {
  stop();
  QAudioFormat format;
  format.setSampleRate(sound->rate());
  format.setChannelCount(1);
  format.setSampleFormat(QAudioFormat::Float);
  const QAudioDevice device = QMediaDevices::defaultAudioOutput();
  if (!device.isNull()) {
    sink_.reset(new QAudioSink(device, format));
    sink_->setBufferSize(format.bytesForDuration(250'000));
  }
  output_ = sink_ ? sink_->start() : nullptr;
  if (output_ == nullptr) {
    sink_.reset();
    emit failed(
        tr("No sound output can be opened. Connect speakers or headphones, or check the system's sound settings."));
    return;
  }
  stream_ = std::make_unique<ProgrammeStream>(sound->samples(), sound->rate(), programme);
  unwritten_.clear();
  stalled_.start();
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
  stream_.reset();
  sound_.reset();
  emit playing_changed(false);
  emit moved();
}

std::int64_t Player::samples_heard() const {
  return std::max<qint64>(0, sink_->processedUSecs()) * sound_->rate() / 1'000'000;
}

std::optional<Ticks> Player::position() const {
  if (!is_playing()) return std::nullopt;
  return stream_->time_after(samples_heard());
}

void Player::feed() {
  constexpr int kPatienceMilliseconds = 5000;
  const qint64 free_bytes = sink_->bytesFree();  // Negative once the output has been unplugged.
  if (free_bytes > 0) stalled_.start();
  const bool is_broken =
      free_bytes < 0 || sink_->state() == QAudio::StoppedState || stalled_.hasExpired(kPatienceMilliseconds);
  if (is_broken) emit failed(tr("The sound output went away. Check that it is connected, and play again."));
  // The silence that follows the end is needed: an output waits for a full buffer before it plays a short stretch.
  if (is_broken || stream_->is_over_after(samples_heard() - sound_->rate() / 10)) {
    stop();
    if (!is_broken) emit finished();
    return;
  }
  if (unwritten_.isEmpty()) {
    std::vector<float> block(static_cast<std::size_t>(free_bytes) / sizeof(float));
    block.resize(stream_->read(block, sound_->is_complete()));
    unwritten_ = QByteArray(reinterpret_cast<const char*>(block.data()), std::ssize(std::as_bytes(std::span(block))));
  }
  if (!unwritten_.isEmpty()) unwritten_.remove(0, std::max<qint64>(0, output_->write(unwritten_)));
  emit moved();
}

}  // namespace isogloss::ui
