// Times the window from launch until a project's table is painted, and the Teach page's lesson.
//   isogloss-opening PROJECT

#include <fmt/core.h>

#include <QApplication>
#include <QTest>
#include <ctime>

#include "core/base/stopwatch.h"
#include "core/jobs/leak_lesson.h"
#include "ui/main_window.h"
#include "ui/style/theme.h"
#include "ui/workbench.h"

int main(int argc, char** argv) {
  using namespace isogloss;
  const Stopwatch stopwatch;
  const auto tell = [&](const char* stage) {
    fmt::print("{:.2f} s, and {:.2f} s of CPU since launch: {}\n", stopwatch.seconds(),
               static_cast<double>(std::clock()) / CLOCKS_PER_SEC, stage);
  };
  const QApplication application(argc, argv);
  if (argc != 2) return 2;
  ui::apply_saved_theme();
  ui::MainWindow window;
  window.show();
  if (!QTest::qWaitForWindowExposed(&window)) return 1;
  tell("the start page is painted");
  window.open_paths({argv[1]});
  if (window.workbench() == nullptr) return 1;
  QApplication::processEvents();
  tell("all pages are built, and the table is painted");
  ui::Session& session = window.workbench()->session();
  if (session.field() == nullptr) return 1;
  teach_leak(session.document().project(), session.field()->name, 1, {});
  tell("the lesson is computed");
}
