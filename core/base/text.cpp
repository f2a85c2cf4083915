#include "core/base/text.h"

#include <fmt/format.h>
#include <unicode/normalizer2.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/base/error.h"
#include "core/base/phrase.h"

namespace isogloss {
namespace {

icu::UnicodeString tidy_unicode(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  icu::UnicodeString normal =
      icu::Normalizer2::getNFCInstance(status)->normalize(icu::UnicodeString::fromUTF8(text), status);
  // No-break spaces come along when text is copied from a web page.
  return normal.findAndReplace(u"\u00A0", u" ").trim();
}

std::string to_utf8(const icu::UnicodeString& text) {
  std::string result;
  text.toUTF8String(result);
  return result;
}

}  // namespace

std::string tidy_text(std::string_view text) { return to_utf8(tidy_unicode(text)); }

std::string fold_case(std::string_view text) { return to_utf8(tidy_unicode(text).foldCase()); }

std::string decode_text(std::string_view bytes, const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  int mark_length = 0;
  const char* marked = ucnv_detectUnicodeSignature(bytes.data(), static_cast<int>(bytes.size()), &mark_length, &status);
  const std::string name = marked != nullptr ? marked : encoding;
  const icu::LocalUConverterPointer converter(ucnv_open(name.c_str(), &status));
  if (converter == nullptr) throw Error(phrase("“{}” is not the name of an encoding.", name));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);

  std::u16string text(bytes.size() + 1, u'\0');
  char16_t* end = text.data();
  const char* source = bytes.data() + mark_length;
  ucnv_toUnicode(converter.getAlias(), &end, text.data() + text.size(), &source, bytes.data() + bytes.size(), nullptr,
                 1, &status);
  char16_t* const text_end = std::find(text.data(), end, u'\0');  // No text file holds a zero.
  if (status > U_ZERO_ERROR || text_end != end) {
    throw Error(
        phrase("line {} is not {} text. Save the file as “CSV UTF-8”, or name its encoding (on Western "
               "Windows it is windows-1252).",
               1 + std::count(text.data(), text_end, u'\n'), name));
  }
  return to_utf8(icu::UnicodeString(text.data(), static_cast<int>(end - text.data())));
}

std::optional<double> parse_number(std::string text) {
  std::ranges::replace(text, ',', '.');
  double value = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool is_number = failure == std::errc() && end == text.data() + text.size() && std::isfinite(value);
  return is_number ? std::optional(value) : std::nullopt;
}

std::string list_in_words(std::span<const std::string> items, std::size_t most) {
  if (items.size() < 2) return items.empty() ? "" : items.front();
  if (items.size() > most) return phrase("{} and {} more", fmt::join(items.first(most), ", "), items.size() - most);
  return phrase("{} and {}", fmt::join(items.first(items.size() - 1), ", "), items.back());
}

std::string count_of(std::size_t count, std::string_view noun) {
  return translation_of(fmt::format("%n {}(s)", noun), static_cast<int>(count))
      .value_or(fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s"));
}

}  // namespace isogloss
