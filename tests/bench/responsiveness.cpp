// The longest event on the GUI thread while a corpus is imported, viewed and trained on:
//   isogloss-responsiveness AUDIO_FOLDER TABLE FIELD

#include <fmt/core.h>

#include <QApplication>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QPushButton>
#include <QTemporaryDir>
#include <QTest>

#include "core/base/stopwatch.h"
#include "ui/base/qt_text.h"
#include "ui/main_window.h"
#include "ui/pages/corpus/importing.h"
#include "ui/style/theme.h"
#include "ui/workbench.h"

namespace isogloss {
namespace {

class TimedApplication : public QApplication {
 public:
  using QApplication::QApplication;

  bool notify(QObject* receiver, QEvent* event) override {
    if (receiver->thread() != thread()) return QApplication::notify(receiver, event);
    const char* name = receiver->metaObject()->className();
    const int type = event->type();
    const Stopwatch watch;
    const bool result = QApplication::notify(receiver, event);
    if (watch.seconds() > longest_) {
      longest_ = watch.seconds();
      culprit_ = fmt::format("event {} of {}", type, name);
    }
    return result;
  }

  /// Until `is_over`, and a second more for what follows in the background.
  void step(const std::string& name, const std::function<void()>& start, const std::function<bool()>& is_over) {
    longest_ = 0;
    const Stopwatch watch;
    QMetaObject::invokeMethod(this, start, Qt::QueuedConnection);
    processEvents();
    while (!is_over()) processEvents(QEventLoop::WaitForMoreEvents);
    processEvents();
    const double seconds = watch.seconds();
    QTest::qWait(1000);
    fmt::print("| {} | {:.2f} s | {:.0f} ms | {} |\n", name, seconds, 1000 * longest_, culprit_);
    std::fflush(stdout);
  }

 private:
  double longest_ = 0;
  std::string culprit_;
};

void show_every_page(TimedApplication& application, ui::Workbench& workbench) {
  for (QAction* action : workbench.page_actions())
    application.step("showing " + action->text().toStdString(), [action] { action->trigger(); }, [] { return true; });
}

}  // namespace
}  // namespace isogloss

int main(int count, char** arguments) {
  using namespace isogloss;
  TimedApplication application(count, arguments);
  const QTemporaryDir folder;
  ui::apply_theme(ui::Theme::Light);
  ui::MainWindow window;
  window.resize(1280, 720);
  window.show();
  if (count < 4 || !QTest::qWaitForWindowExposed(&window)) return 2;
  window.open_paths({Project::open_or_create(ui::to_path(folder.filePath("timed.isogloss"))).path()});
  QTest::qWait(1000);
  ui::Workbench& workbench = *window.workbench();
  ui::Session& session = workbench.session();

  fmt::print("| Step | Takes | Longest event | Which |\n|---|---|---|---|\n");
  application.step(
      "importing", [&] { ui::queue_import(session, &window, {.paths = {arguments[1]}, .table = arguments[2]}); },
      [&] { return !session.importer().is_running(); });
  qDeleteAll(window.findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
  session.select_field(session.corpus().field(arguments[3]).id);
  show_every_page(application, workbench);
  workbench.show_page(ui::Page::Train);
  window.findChild<QDoubleSpinBox*>("epochs")->setValue(2);
  QTest::qWait(2000);
  application.step(
      "training tdnn for two epochs", [&] { window.findChild<QPushButton*>("train")->click(); },
      [&] { return !session.learner().is_running(); });
  show_every_page(application, workbench);
  return session.run() != nullptr ? 0 : 1;
}
