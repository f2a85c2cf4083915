#pragma once

#include <QAbstractItemView>
#include <QMessageBox>
#include <QTest>

#include "tests/support/sandbox.h"
#include "tests/support/signals.h"
#include "ui/main_window.h"
#include "ui/workbench.h"

namespace isogloss::test {

/// Works the real window by mouse and keyboard.
class Window : public Sandbox {
 protected:
  Window();

  ui::MainWindow& window() { return window_; }
  ui::Session& session() { return window_.workbench()->session(); }
  ui::Page page() const { return window_.workbench()->page(); }
  void open_glides(const GlideCorpus& corpus);

  /// Throws if there is none of that name.
  template <class Widget = QWidget>
  Widget& find(const QString& name) const {
    auto* widget = window_.findChild<Widget*>(name);
    if (widget == nullptr) throw std::runtime_error("No widget is named " + name.toStdString());
    return *widget;
  }

  void click(const QString& name);
  void click_row(const QString& view, int row, Qt::KeyboardModifiers modifiers = {});
  /// To whatever has the focus, as a keyboard does.
  void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
  void type(const QString& text);
  void drop(const std::vector<Path>& paths);
  /// Sets one of the Train page's numbers.
  void set_number(const QString& name, int value);
  void train_and_wait();

  QString cell(const QString& view, int row, int column) const;
  int rows(const QString& view) const { return find<QAbstractItemView>(view).model()->rowCount(); }
  /// Waits for a message, closes it and returns its text.
  std::string take_message();
  /// As another program would read it from the file now.
  std::vector<std::string> stored_values(const std::string& field);

  static bool wait_for(const std::function<bool()>& condition) { return QTest::qWaitFor(condition, 120'000); }

 private:
  ui::MainWindow window_;
};

}  // namespace isogloss::test

#define SKIP_WITHOUT_LOOPBACK()                      \
  if (!::isogloss::environment("ISOGLOSS_LOOPBACK")) \
  GTEST_SKIP() << "Run it through scripts/with-desktop to test sound."
