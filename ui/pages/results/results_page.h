#pragma once

#include <QWidget>

#include "ui/session/session.h"

class QLabel;
class QPushButton;
class QStackedWidget;
class QTabBar;

namespace isogloss::ui {

/// The selected run: its confusions, its scores by field, how it compares with another, and its audit.
class ResultsPage : public QWidget {
  Q_OBJECT

 public:
  explicit ResultsPage(Session& session);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  QLayout* make_heading();
  QLayout* make_tab_row(QStackedWidget* views);
  QWidget* make_flag();
  void save_report(const Run& run, const Path& file);
  void refresh();

  Session* session_;
  QLabel* stale_;
  QLabel* exploratory_;
  QPushButton* on_map_;
  QStackedWidget* content_;
  QTabBar* tabs_;
  QLabel* flag_text_;
  QWidget* flag_;
  JobRunner reporter_;
};

}  // namespace isogloss::ui
