#pragma once

#include <QHash>
#include <QLineEdit>

namespace isogloss::ui {

/// By Praat's codes, backslash included.
const QHash<QString, QString>& symbols_by_code();

/// Turns Praat's backslash codes into phonetic symbols as they are typed: \sw becomes ə.
void accept_trigraphs(QLineEdit* edit);

/// Opens a chart of phonetic symbols above `edit`. A click or Space inserts one; the arrows move and Esc closes.
void show_ipa_chart(QLineEdit* edit);

}  // namespace isogloss::ui
