#include "core/base/written_words.h"

#include <unicode/brkiter.h>
#include <unicode/uniset.h>

#include <memory>
#include <sstream>

#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/base/text.h"

namespace isogloss {
namespace {

/// With plain spaces and apostrophes, and nothing that is not said.
std::string plain_prose(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::UnicodeSet gaps(uR"([[:White_Space:][:Cc:]\u200B*_#<>|~•\[\]\{\}\\\^])", status);
  const icu::UnicodeSet unseen(uR"([\u00AD\uFEFF\u200E\u200F\u2060])", status);
  const auto source = icu::UnicodeString::fromUTF8(tidy_text(text));
  icu::UnicodeString plain;
  for (int index = 0; index < source.length(); index = source.moveIndex32(index, 1)) {
    const UChar32 character = source.char32At(index);
    if (unseen.contains(character) == 0) plain.append(gaps.contains(character) != 0 ? UChar32{' '} : character);
  }
  std::string result;
  return plain.findAndReplace(u"’", u"'").toUTF8String(result);
}

}  // namespace

std::vector<WrittenWord> split_words(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::BreakIterator> breaks(
      icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
  if (!breaks) throw Error(phrase("ICU's rules for words are missing. Install its data."));
  std::vector<WrittenWord> words;
  std::istringstream prose(plain_prose(text));
  for (std::string token; prose >> token;) {
    const auto unicode = icu::UnicodeString::fromUTF8(token);
    breaks->setText(unicode);
    words.emplace_back();
    for (int start = breaks->first(), end = 0; (end = breaks->next()) != icu::BreakIterator::DONE; start = end) {
      icu::UnicodeString part(unicode, start, end - start);
      const bool is_word = breaks->getRuleStatus() >= UBRK_WORD_NONE_LIMIT;
      if (is_word && !words.back().label.empty()) words.emplace_back();
      part.toUTF8String(words.back().written);
      if (is_word) part.toLower(icu::Locale::getRoot()).toUTF8String(words.back().label);
    }
    // Such as "&", which is said, or a dash, which is not.
    if (words.back().label.empty()) words.back().label = token;
  }
  return words;
}

}  // namespace isogloss
