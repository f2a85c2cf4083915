#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace isogloss {

/// Valid UTF-8 in composed form (NFC) with no space around it, so that texts that look the same are the same.
std::string tidy_text(std::string_view text);

/// `tidy_text` without letter case, for matching.
std::string fold_case(std::string_view text);

/// Bytes to UTF-8. A byte-order mark overrides `encoding`. Throws, naming the line, if the bytes do not fit it.
std::string decode_text(std::string_view bytes, const std::string& encoding);

/// With a decimal point or comma. None unless the whole text is a finite number.
std::optional<double> parse_number(std::string text);

/// "a, b and c", or "a, b and 4 more" past `most`.
std::string list_in_words(std::span<const std::string> items, std::size_t most = 8);

/// "1 speaker", "2 speakers".
std::string count_of(std::size_t count, std::string_view noun);

}  // namespace isogloss
