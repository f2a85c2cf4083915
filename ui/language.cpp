#include "ui/language.h"

#include <QGuiApplication>
#include <QLibraryInfo>
#include <QTranslator>
#include <clocale>

#include "ui/qt_text.h"

namespace isogloss::ui {

void use_locale(const QLocale& locale, const Path& folder, QObject* owner) {
  // Qt has given the user's locale to the C library, through which other libraries read and write numbers.
  std::setlocale(LC_NUMERIC, "C");
  const auto install = [&](const QString& name, const QString& from) {
    auto* translator = new QTranslator(owner);
    return translator->load(locale, name, "_", from) && QCoreApplication::installTranslator(translator);
  };
  install("qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
  // Qt's own Arabic or Hebrew would mirror a window that is still in English.
  if (!install("isogloss", path_text(folder))) QGuiApplication::setLayoutDirection(Qt::LeftToRight);
}

}  // namespace isogloss::ui
