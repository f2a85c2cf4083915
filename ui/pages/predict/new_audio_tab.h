#pragma once

#include <QWidget>

#include "core/jobs/predict.h"
#include "ui/session/session.h"
#include "ui/style/text_table.h"

namespace isogloss::ui {

/// Applies the selected run to files and to the microphone, without adding them to the project.
class NewAudioTab : public QWidget {
  Q_OBJECT

 public:
  explicit NewAudioTab(Session& session);
  void predict(const std::vector<Path>& paths);

 private:
  void show_predictions(const Run& run, const std::vector<Prediction>& predictions);

  Session* session_;
  std::vector<Prediction> predictions_;
  std::vector<QStringList> rows_;
  TextTable* table_;
};

}  // namespace isogloss::ui
