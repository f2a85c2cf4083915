#pragma once

#include "ui/session/document.h"

namespace isogloss::ui {

/// The keys 1 to 9 and 0.
constexpr std::size_t kClassKeys = 10;

/// In the order of their number keys: the field's vocabulary, then the other classes in use, up to `most` in all.
std::vector<std::string> classes_by_key(Document& document, FieldId field, std::size_t most);
/// The same with colours. A closed vocabulary gets no others.
Vocabulary keyed_classes(Document& document, FieldId field, std::size_t most);

/// With the first colour that no term has.
void add_term(Vocabulary& vocabulary, const std::string& text);

}  // namespace isogloss::ui
