#include "core/base/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include "core/base/error.h"
#include "core/base/phrase.h"

namespace isogloss {

std::string encode_text(std::string_view text, const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(encoding.c_str(), &status));
  ucnv_setFromUCallBack(converter.getAlias(), UCNV_FROM_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  const auto characters = icu::UnicodeString::fromUTF8(text);
  std::string bytes(4 * static_cast<std::size_t>(characters.length() + 1), '\0');
  const int length = characters.extract(bytes.data(), static_cast<int>(bytes.size()), converter.getAlias(), status);
  if (status > U_ZERO_ERROR) throw Error(phrase("{} lacks some of the characters. Choose UTF-8.", encoding));
  bytes.resize(static_cast<std::size_t>(length));
  return bytes;
}

}  // namespace isogloss
