#include "ui/session/class_keys.h"

#include "ui/style/theme.h"

namespace isogloss::ui {

std::vector<std::string> classes_by_key(Document& document, FieldId field, std::size_t most) {
  const Vocabulary& vocabulary = document.annotations().vocabulary(VocabularyKey::of_field(field));
  std::vector<std::string> classes(vocabulary.terms.size());
  std::ranges::transform(vocabulary.terms, classes.begin(), &Term::text);
  for (const auto& [value, count] : document.class_counts(field)) {
    if (classes.size() >= most) break;
    if (!value.empty() && vocabulary.find(value) == nullptr) classes.push_back(value);
  }
  return classes;
}

Vocabulary keyed_classes(Document& document, FieldId field, std::size_t most) {
  Vocabulary vocabulary = document.annotations().vocabulary(VocabularyKey::of_field(field));
  if (vocabulary.is_closed) return vocabulary;
  for (const std::string& value : classes_by_key(document, field, most)) add_term(vocabulary, value);
  return vocabulary;
}

void add_term(Vocabulary& vocabulary, const std::string& text) {
  if (text.empty() || vocabulary.find(text) != nullptr) return;
  const auto colour_at = [](std::size_t index) { return class_colour(index).rgb() & RGB_MASK; };
  std::size_t index = 0;
  while (index < vocabulary.terms.size() && std::ranges::count(vocabulary.terms, colour_at(index), &Term::colour) > 0)
    ++index;
  vocabulary.terms.push_back({text, colour_at(index)});
}

}  // namespace isogloss::ui
