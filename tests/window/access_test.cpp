// What holds for every page: names for screen readers, a way in by keyboard, and room on a small screen.

#include <QAccessible>
#include <QApplication>
#include <QLabel>
#include <QMenuBar>
#include <QTabBar>
#include <set>

#include "tests/window/driver.h"

namespace isogloss::test {
namespace {

std::string describe_widget(const QWidget* widget) {
  const std::string own = widget->metaObject()->className() + (" " + widget->objectName().toStdString());
  return widget->parentWidget() == nullptr ? own : own + " < " + describe_widget(widget->parentWidget());
}

bool is_named(QWidget* widget) {
  // The editor inside a spin box or combo box goes by that one's name.
  if (widget->focusProxy() != nullptr) return true;
  return !QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty();
}

void check_view(QWidget& window) {
  QApplication::processEvents();
  EXPECT_LE(window.minimumSizeHint().width(), 1272);
  EXPECT_LE(window.minimumSizeHint().height(), 680);
  for (QWidget* widget : window.findChildren<QWidget*>()) {
    if (!widget->isVisible() || (widget->focusPolicy() & Qt::TabFocus) == 0) continue;
    EXPECT_TRUE(is_named(widget)) << describe_widget(widget);
  }
}

void check_tabs(QWidget& window, std::set<QTabBar*>& seen) {
  check_view(window);
  for (QTabBar* tabs : window.findChildren<QTabBar*>()) {
    if (!tabs->isVisible() || !seen.insert(tabs).second) continue;
    for (int index = tabs->count() - 1; index >= 0; --index) {
      tabs->setCurrentIndex(index);
      check_tabs(window, seen);
    }
  }
}

void check_pages(ui::MainWindow& window) {
  std::set<QTabBar*> seen;
  for (QAction* page : window.workbench()->page_actions()) {
    SCOPED_TRACE(page->text().toStdString());
    EXPECT_FALSE(page->shortcut().isEmpty());
    page->trigger();
    check_tabs(window, seen);
  }
}

TEST_F(Window, EveryControlHasANameAndEveryPageFitsASmallScreen) {
  check_view(window());
  window().open_paths({Project::open_or_create(at("empty.isogloss")).path()});
  check_pages(window());
  open_glides({.speakers_per_class = 6, .seconds = 1});
  click("page-train");
  click("knn");
  click("more-settings");
  train_and_wait();
  check_pages(window());
}

TEST_F(Window, EachItemOfAMenuHasALetterOfItsOwn) {
  for (const QAction* menu : window().menuBar()->actions()) {
    std::set<QKeySequence> letters;
    for (const QAction* item : menu->menu()->actions()) {
      const QKeySequence letter = QKeySequence::mnemonic(item->text());
      EXPECT_TRUE(item->isSeparator() || (!letter.isEmpty() && letters.insert(letter).second))
          << item->text().toStdString();
    }
  }
}

}  // namespace
}  // namespace isogloss::test
