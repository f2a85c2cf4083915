#pragma once

#include <QAbstractButton>

#include "ui/style/widgets.h"

namespace isogloss::ui {

/// For Space and Enter, which press the button that has the focus, and otherwise do `work`.
inline void share_keys_with_buttons(QWidget* owner, const QString& text, const QList<QKeySequence>& keys,
                                    const std::function<void()>& work) {
  make_action(owner, text, keys, [owner, work] {
    auto* button = qobject_cast<QAbstractButton*>(owner->window()->focusWidget());
    button != nullptr ? button->click() : work();
  })->setAutoRepeat(false);
}

}  // namespace isogloss::ui
