#pragma once

#include "core/models/catalogue.h"
#include "ui/playback/deck.h"
#include "ui/timeline/spectrogram_image.h"

namespace isogloss::ui {

/// Computes, in the background, what the timeline draws besides the waveform.
class TimelineLayers : public QObject {
  Q_OBJECT

 public:
  /// Drops what belongs to another sound or model. A null `model` means the plain mel view.
  void show(const std::shared_ptr<const Sound>& sound, const ModelSpec* model);
  void request_picture(TimeSpan view, int columns);

  /// None while it is being found.
  const std::optional<std::vector<TimeSpan>>& voiced() const { return voiced_; }
  /// Null in the plain view, and while it is being computed.
  const ModelView* model_view() const { return model_view_.get(); }
  const SpectrogramImage& picture() const { return picture_; }

 signals:
  void changed();

 private:
  void find_voice();
  void compute_model_view();

  std::shared_ptr<const Sound> sound_;
  const ModelSpec* model_ = nullptr;
  TimeSpan view_;
  int columns_ = 0;
  std::optional<std::vector<TimeSpan>> voiced_;
  std::shared_ptr<const ModelView> model_view_;
  SpectrogramImage picture_;
  LatestTask voice_task_;
  LatestTask model_task_;
  LatestTask picture_task_;
};

}  // namespace isogloss::ui
