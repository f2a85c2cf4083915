#include "ui/language.h"

#include <QGuiApplication>
#include <QLibraryInfo>
#include <QTranslator>
#include <clocale>

#include "core/base/phrase.h"
#include "ui/base/qt_text.h"

namespace isogloss::ui {

void use_locale(const QLocale& locale, const Path& folder, QObject* owner) {
  // Qt has given the user's locale to the C library, through which other libraries read and write numbers.
  std::setlocale(LC_NUMERIC, "C");
  const auto install = [&](const QString& name, const QString& from) {
    auto* translator = new QTranslator(owner);
    return translator->load(locale, name, "_", from) && QCoreApplication::installTranslator(translator);
  };
  install("qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
  set_translator([](const std::string& text, std::optional<int> count) {
    const auto in_context = [&](const char* context) {
      return QCoreApplication::translate(context, text.c_str(), nullptr, count.value_or(-1)).toStdString();
    };
    // Qt gives back the text itself, with its count filled in, where it has no translation.
    std::string found = in_context("core");
    return found == in_context("no context") ? std::nullopt : std::optional(std::move(found));
  });
  // Qt's own Arabic or Hebrew would mirror a window that is still in English.
  if (!install("isogloss", path_text(folder))) QGuiApplication::setLayoutDirection(Qt::LeftToRight);
}

}  // namespace isogloss::ui
