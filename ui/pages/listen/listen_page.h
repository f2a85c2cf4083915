#pragma once

#include <QStackedWidget>

#include "ui/pages/listen/label_bar.h"
#include "ui/pages/listen/playlist_panel.h"
#include "ui/pages/listen/rapid_bar.h"
#include "ui/pages/listen/search_panel.h"
#include "ui/style/fitting_label.h"
#include "ui/timeline/timeline.h"

namespace isogloss::ui {

/// One recording, to see, hear and label.
class ListenPage : public QWidget {
  Q_OBJECT

 public:
  explicit ListenPage(Session& session);

 protected:
  void showEvent(QShowEvent* /*event*/) override { show_recording(); }

 private:
  QAction* add_recording_keys(const KeyMenu& keys);
  void label_recording(const QString& value);
  void show_search(bool is_shown);
  void show_recording();
  QStringList describe(const Recording& recording) const;

  Session* session_;
  PlaylistPanel* playlist_;
  Timeline* timeline_;
  SearchPanel* search_;
  LabelBar* label_bar_ = nullptr;
  RapidBar* rapid_ = nullptr;
  QLabel* name_;
  FittingLabel* details_;
  QComboBox* field_;
  QComboBox* label_;
  QStackedWidget* content_;
};

}  // namespace isogloss::ui
