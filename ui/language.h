#pragma once

#include <QLocale>
#include <QObject>

#include "core/base/files.h"

namespace isogloss::ui {

/// Call it once Qt has started. While `owner` lives, new text is in the locale's language, if `folder` holds a
/// translation. Files keep their decimal points.
void use_locale(const QLocale& locale, const Path& folder, QObject* owner);

}  // namespace isogloss::ui
