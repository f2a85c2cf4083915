#pragma once

#include <QTemporaryDir>
#include <QWidget>

#include "core/jobs/predict.h"
#include "ui/playback/recorder.h"
#include "ui/session/session.h"
#include "ui/style/text_table.h"

class QPushButton;

namespace isogloss::ui {

/// Applies the selected run to files and to the microphone, without adding them to the project.
class NewAudioTab : public QWidget {
  Q_OBJECT

 public:
  explicit NewAudioTab(Session& session);
  void predict(const std::vector<Path>& paths);

 protected:
  void hideEvent(QHideEvent* event) override;

 private:
  void toggle_recording();
  void show_predictions(const Run& run, const std::vector<Prediction>& predictions);

  Session* session_;
  std::vector<Prediction> predictions_;
  std::vector<QStringList> rows_;
  QPushButton* record_;
  TextTable* table_;
  Recorder recorder_;
  QTemporaryDir takes_;
  int take_count_ = 0;
};

}  // namespace isogloss::ui
