#pragma once

#include <QAudioSource>
#include <memory>
#include <vector>

namespace isogloss::ui {

/// Records mono sound from the default input into memory.
class Recorder : public QObject {
  Q_OBJECT

 public:
  static constexpr int kRate = 48'000;

  /// False if no input can be opened.
  bool start();
  std::vector<float> finish();
  bool is_recording() const { return source_ != nullptr; }

 signals:
  void recorded(double seconds);

 private:
  std::unique_ptr<QAudioSource> source_;
  QByteArray bytes_;
};

}  // namespace isogloss::ui
