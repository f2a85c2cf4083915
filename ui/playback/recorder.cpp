#include "ui/playback/recorder.h"

#include <QMediaDevices>
#include <cstring>

namespace isogloss::ui {

bool Recorder::start() {
  QAudioFormat format;
  format.setSampleRate(kRate);
  format.setChannelCount(1);
  format.setSampleFormat(QAudioFormat::Float);
  const QAudioDevice device = QMediaDevices::defaultAudioInput();
  if (device.isNull()) return false;
  auto source = std::make_unique<QAudioSource>(device, format);
  QIODevice* input = source->start();
  if (input == nullptr) return false;
  source_ = std::move(source);
  bytes_.clear();
  connect(input, &QIODevice::readyRead, this, [this, input] {
    bytes_ += input->readAll();
    emit recorded(static_cast<double>(bytes_.size()) / sizeof(float) / kRate);
  });
  return true;
}

std::vector<float> Recorder::finish() {
  source_.reset();
  std::vector<float> samples(static_cast<std::size_t>(bytes_.size()) / sizeof(float));
  std::memcpy(samples.data(), bytes_.constData(), samples.size() * sizeof(float));
  return samples;
}

}  // namespace isogloss::ui
