#pragma once

#include <QTextBrowser>

namespace isogloss::ui {

/// One page of the manual, set in the window's style.
class ManualView : public QTextBrowser {
 public:
  ManualView();

  /// On this page and those shown after it.
  void highlight(const QStringList& words);

 protected:
  QVariant loadResource(int type, const QUrl& name) override;
  void changeEvent(QEvent* event) override;

 private:
  void set_in_style(const QUrl& address);

  QStringList highlighted_;
};

}  // namespace isogloss::ui
