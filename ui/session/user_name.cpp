#include "ui/session/user_name.h"

#include <QSettings>

#include "core/base/signature.h"
#include "ui/base/qt_text.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

void apply_saved_user_name() { Signature::set_user_name(QSettings().value("user-name").toString().toStdString()); }

void ask_for_user_name(QWidget* parent) {
  ask_for_text(parent, QObject::tr("Sign my labels as"), QObject::tr("Your name"), qt(Signature::now().author),
               [](const QString& name) {
                 QSettings().setValue("user-name", name.trimmed());
                 apply_saved_user_name();
               });
}

}  // namespace isogloss::ui
