#include <gtest/gtest.h>

#include <QApplication>
#include <QTemporaryDir>
#include <cstdio>

#include "ui/language.h"
#include "ui/style/theme.h"

namespace {

/// Qt only warns of objects that are used from the wrong thread, or wired wrongly.
void fail_on_misuse(QtMsgType /*type*/, const QMessageLogContext& /*context*/, const QString& message) {
  EXPECT_FALSE(message.startsWith("QObject") || message.startsWith("QBasicTimer"));
  std::fprintf(stderr, "%s\n", qPrintable(message));
}

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
  const QTemporaryDir settings;
  qputenv("XDG_CONFIG_HOME", settings.path().toUtf8());
  qInstallMessageHandler(fail_on_misuse);
  QApplication application(argc, argv);
  QApplication::setOrganizationName("Isogloss");
  isogloss::ui::use_locale(QLocale::c(), {}, &application);
  isogloss::ui::apply_saved_theme();
  return RUN_ALL_TESTS();
}
