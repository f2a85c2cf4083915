#pragma once

#include <fmt/core.h>

#include <functional>
#include <optional>
#include <string>

namespace isogloss {

/// Gives a text in the user's language, or nothing. With a count, the text holds %n and the form suits that number.
using Translator = std::function<std::optional<std::string>(const std::string& text, std::optional<int> count)>;

/// Call it while no job runs. Without one, all text is English.
void set_translator(Translator translator);
std::optional<std::string> translation_of(const std::string& text, std::optional<int> count = {});

std::string fill_phrase(fmt::string_view text, fmt::format_args parts);

/// `fmt::format` for what users read. scripts/list-phrases finds the texts for translators.
template <class... Parts>
std::string phrase(fmt::format_string<Parts...> text, Parts&&... parts) {
  return fill_phrase(text, fmt::make_format_args(parts...));
}

/// Marks a constant, which `translated` is given when it is shown.
constexpr std::string_view as_phrase(std::string_view text) { return text; }
std::string translated(std::string_view text);

}  // namespace isogloss
