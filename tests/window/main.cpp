#include <gtest/gtest.h>

#include <QApplication>
#include <QTemporaryDir>

#include "ui/language.h"
#include "ui/style/theme.h"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
  const QTemporaryDir settings;
  qputenv("XDG_CONFIG_HOME", settings.path().toUtf8());
  QApplication application(argc, argv);
  QApplication::setOrganizationName("Isogloss");
  isogloss::ui::use_locale(QLocale::c(), {}, &application);
  isogloss::ui::apply_saved_theme();
  return RUN_ALL_TESTS();
}
