#pragma once

// Combo boxes that show and change what is selected in the session, on whichever page they stand.

#include <QComboBox>

#include "ui/session/session.h"

namespace isogloss::ui {

QComboBox* make_field_chooser(Session& session, const char* name);
QComboBox* make_run_chooser(Session& session, const char* name);
QString describe_run(const Run& run);

/// Offers the selected field's values, and takes new ones. `chosen` gets the value on Enter or on a pick from the list.
QComboBox* make_value_chooser(Session& session, const char* name, const std::function<void(const QString&)>& chosen);

/// Fills `combo` with the corpus's fields, their ids as data, after an item without data if `none` is given.
void fill_with_fields(QComboBox* combo, const Corpus& corpus, std::optional<FieldId> current, const QString& none = {});
std::optional<FieldId> current_field(const QComboBox* combo);

}  // namespace isogloss::ui
