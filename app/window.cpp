#include "app/window.h"

#include <QApplication>
#include <array>

#include "core/base/error.h"
#include "ui/main_window.h"
#include "ui/style/theme.h"

namespace isogloss {

int run_window(char* program_name, const std::vector<std::string>& files) {
#ifdef Q_OS_LINUX
  if (!environment("DISPLAY") && !environment("WAYLAND_DISPLAY") && !environment("QT_QPA_PLATFORM")) {
    throw Error("There is no display for the window. The commands work without one: see isogloss --help.");
  }
#endif
  int count = 1;
  std::array<char*, 2> arguments{program_name, nullptr};
  const QApplication application(count, arguments.data());
  QApplication::setOrganizationName("Isogloss");
  QApplication::setApplicationName("Isogloss");
  QApplication::setApplicationVersion(ISOGLOSS_VERSION);
  ui::apply_saved_theme();
  ui::MainWindow window;
  window.show();
  window.open_paths({files.begin(), files.end()});
  return QApplication::exec();
}

}  // namespace isogloss
