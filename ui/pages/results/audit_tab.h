#pragma once

#include <QWidget>

#include "ui/session/session.h"

class QLabel;
class QPushButton;
class QScrollArea;

namespace isogloss::ui {

/// What the selected run's checks found, and the button that makes them all.
class AuditTab : public QWidget {
  Q_OBJECT

 public:
  explicit AuditTab(Session& session);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void start();
  void show_summary();
  void show_findings();
  QWidget* make_row(const Finding& finding);
  void listen_to(const Finding& finding);

  Session* session_;
  QLabel* summary_;
  QPushButton* start_;
  QScrollArea* list_;
  /// The run whose audit is under way.
  std::optional<RunId> auditing_;
};

}  // namespace isogloss::ui
