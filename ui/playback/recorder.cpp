#include "ui/playback/recorder.h"

#include <QMediaDevices>
#include <cstring>

#include "core/base/error.h"
#include "core/dsp/peak_pyramid.h"
#include "ui/base/qt_text.h"

namespace isogloss::ui {

Recorder::Recorder() {
  silence_.setSingleShot(true);
  silence_.setInterval(std::chrono::seconds(2));
  connect(&silence_, &QTimer::timeout, this, [this] {
    // The window may only have been busy, with sound waiting meanwhile.
    if (std::exchange(is_overdue_, true)) return emit interrupted(tr("The microphone went away."));
    silence_.start();
  });
}

void Recorder::start(const Path& file) {
  QAudioFormat format;
  format.setSampleRate(kRate);
  format.setChannelCount(1);
  format.setSampleFormat(QAudioFormat::Float);
  const QAudioDevice device = QMediaDevices::defaultAudioInput();
  decltype(source_) source(device.isNull() ? nullptr : new QAudioSource(device, format));
  QIODevice* input = source ? source->start() : nullptr;
  if (input == nullptr) throw Error("No microphone can be opened. Connect one, or check the system's sound settings.");
  writer_ = std::make_unique<WavWriter>(file, kRate);
  file_ = file;
  source_ = std::move(source);
  bytes_.clear();
  count_ = 0;
  is_overdue_ = false;
  connect(input, &QIODevice::readyRead, this, [this, input] { take(*input); });
  silence_.start();
}

void Recorder::take(QIODevice& input) {
  if (!is_recording()) return;
  bytes_ += input.readAll();
  std::vector<float> samples(static_cast<std::size_t>(bytes_.size()) / sizeof(float));
  if (samples.empty()) return;
  is_overdue_ = false;
  silence_.start();
  std::memcpy(samples.data(), bytes_.constData(), samples.size() * sizeof(float));
  bytes_.remove(0, std::ssize(std::as_bytes(std::span(samples))));
  try {
    writer_->append(samples);
  } catch (const Error& failure) {
    return emit interrupted(qt(failure.what()));
  }
  count_ += samples.size();
  const Peak peak = Peak::of(samples);
  emit recorded(static_cast<double>(count_) / kRate, std::max(peak.high, -peak.low));
}

Path Recorder::finish() {
  silence_.stop();
  if (const auto source = std::move(source_)) source->stop();
  writer_.reset();
  return file_;
}

}  // namespace isogloss::ui
