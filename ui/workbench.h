#pragma once

#include <QButtonGroup>
#include <QWidget>

#include "ui/session/session.h"

class QBoxLayout;
class QLabel;
class QStackedWidget;

namespace isogloss::ui {

/// An open project: the sidebar, the pages and the status bar.
class Workbench : public QWidget {
  Q_OBJECT

 public:
  explicit Workbench(OpenedProject opened);
  ~Workbench() override;

  Session& session() { return *session_; }
  Page page() const;
  void show_page(Page page);
  QAbstractButton* page_button(Page page) const { return page_buttons_.button(static_cast<int>(page)); }
  static QKeySequence page_key(Page page);
  /// One that shows each page, in the order of the sidebar.
  QList<QAction*> page_actions() const { return actions(); }

 signals:
  void page_shown(isogloss::ui::Page page);

 private:
  void add_page(QBoxLayout* sidebar, const QString& icon_name, const QString& title, QWidget* widget);
  QWidget* make_status_bar();
  void report_failures();

  std::unique_ptr<Session> session_;
  QStackedWidget* pages_;
  QButtonGroup page_buttons_;
};

}  // namespace isogloss::ui
