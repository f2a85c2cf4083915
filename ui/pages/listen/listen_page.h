#pragma once

#include <QWidget>

#include "ui/pages/listen/playlist_panel.h"
#include "ui/pages/listen/region_bar.h"
#include "ui/timeline/timeline.h"

class QComboBox;
class QScrollBar;
class QStackedWidget;

namespace isogloss::ui {

/// One recording, to see, hear and label.
class ListenPage : public QWidget {
  Q_OBJECT

 public:
  explicit ListenPage(Session& session);

 private:
  QLayout* make_transport();
  QLayout* make_model_switch();
  QScrollBar* make_scroll_bar();
  void add_keys();
  void show_recording();
  void show_regions();

  Session* session_;
  PlaylistPanel* playlist_;
  Timeline* timeline_;
  RegionBar* region_bar_;
  QLabel* name_;
  QLabel* details_;
  QComboBox* label_;
  QStackedWidget* content_;
};

}  // namespace isogloss::ui
