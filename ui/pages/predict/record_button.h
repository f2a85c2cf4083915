#pragma once

#include <QPushButton>
#include <QTemporaryDir>

#include "ui/playback/recorder.h"
#include "ui/session/session.h"

namespace isogloss::ui {

/// Records takes that are no part of the project. Their files go when the button does.
class RecordButton : public QPushButton {
  Q_OBJECT

 public:
  RecordButton(Session& session, const char* name, double longest_seconds);

 signals:
  void started();
  void taken(const isogloss::Path& file);

 protected:
  void hideEvent(QHideEvent* event) override;

 private:
  void start();
  void finish();

  Session* session_;
  QTemporaryDir takes_;
  Recorder recorder_;
  int take_count_ = 0;
};

}  // namespace isogloss::ui
