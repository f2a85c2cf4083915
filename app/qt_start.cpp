#include "app/qt_start.h"

#include <QApplication>
#include <QDir>
#include <QFontDatabase>
#include <array>

#include "core/base/error.h"
#include "core/base/installation.h"
#include "ui/base/qt_text.h"
#include "ui/language.h"
#include "ui/main_window.h"
#include "ui/session/user_name.h"
#include "ui/style/theme.h"

namespace isogloss {
namespace {

Path shared_data(const char* name) { return installation_folder() / "share" / "isogloss" / name; }

void with_qt(const std::function<void()>& work) {
  std::string name = "isogloss";
  std::array<char*, 2> arguments{name.data(), nullptr};
  int count = 1;
  QApplication application(count, arguments.data());
  QApplication::setOrganizationName("Isogloss");
  QApplication::setApplicationName("Isogloss");
  QApplication::setApplicationVersion(QString::fromStdString(program_version()));
  QApplication::setDesktopFileName("isogloss");
  ui::use_locale(QLocale(), shared_data("translations"), &application);
  for (const QFileInfo& font : QDir(ui::path_text(shared_data("fonts"))).entryInfoList(QDir::Files))
    QFontDatabase::addApplicationFont(font.filePath());
  ui::apply_saved_theme();
  ui::apply_saved_user_name();
  work();
}

}  // namespace

void prepare_libraries() {
  // Idle OpenMP threads otherwise spin for 200 ms, which on a busy computer takes the cores from those with work.
  if (!environment("KMP_BLOCKTIME")) qputenv("KMP_BLOCKTIME", "1");
  // The archive brings its own voices.
  const Path voices = shared_data("espeak-ng-data");
  if (std::filesystem::exists(voices)) qputenv("ESPEAK_DATA_PATH", voices.string().c_str());
}

int run_window(const std::vector<std::string>& files) {
#ifdef Q_OS_LINUX
  if (!environment("DISPLAY") && !environment("WAYLAND_DISPLAY") && !environment("QT_QPA_PLATFORM")) {
    throw Error("There is no display for the window. The commands work without one: see isogloss --help.");
  }
#endif
  int status = 0;
  with_qt([&] {
    ui::MainWindow window;
    window.show();
    window.open_paths({files.begin(), files.end()});
    status = QApplication::exec();
  });
  return status;
}

void with_offscreen_qt(const std::function<void()>& work) {
  qputenv("QT_QPA_PLATFORM", "offscreen");
  with_qt(work);
}

}  // namespace isogloss
