#include "core/base/phrase.h"

#include <fmt/format.h>

namespace isogloss {
namespace {

Translator& current_translator() {
  static Translator translator;
  return translator;
}

}  // namespace

void set_translator(Translator translator) { current_translator() = std::move(translator); }

std::optional<std::string> translation_of(const std::string& text, std::optional<int> count) {
  return current_translator() ? current_translator()(text, count) : std::nullopt;
}

std::string translated(std::string_view text) { return translation_of(std::string(text)).value_or(std::string(text)); }

std::string fill_phrase(fmt::string_view text, fmt::format_args parts) {
  try {
    return fmt::vformat(translated({text.data(), text.size()}), parts);
  } catch (const fmt::format_error&) {
    return fmt::vformat(text, parts);  // A slip in a translation must not hide the message.
  }
}

}  // namespace isogloss
