#include "core/formats/annotations/praat_values.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <functional>
#include <limits>

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/formats/annotations/format_parts.h"

namespace isogloss::textgrid {
namespace {

bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

/// Like Praat, takes the number with which the word begins.
double leading_number(std::string word) {
  std::ranges::replace(word, ',', '.');
  double value = std::numeric_limits<double>::quiet_NaN();
  std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), word.data() + word.size(), value);
  return value;
}

/// Words that are not values, such as "xmin =", mean nothing, so long and short files read alike.
class TextValues : public Values {
 public:
  explicit TextValues(std::string content) : content_(std::move(content)) {}

  double number() override {
    const std::string word = take_word(Kind::Number);
    const std::size_t slash = word.find('/');
    return leading_number(word) / (slash == std::string::npos ? 1 : leading_number(word.substr(slash + 1)));
  }

  std::size_t count() override {
    const double value = number();
    if (std::isnan(value) || value < 0 || value >= 1e9) throw fault(phrase("this number cannot be a count."));
    return static_cast<std::size_t>(value);
  }

  std::string text() override {
    seek(Kind::Text);
    std::string result;
    while (true) {
      const std::size_t quote = content_.find('"', next_ + 1);
      if (quote == std::string::npos) throw fault(phrase("a quotation mark is never closed."));
      result.append(content_, next_ + 1, quote - next_ - 1);
      next_ = quote + 1;
      if (next_ == content_.size() || is_space(content_[next_])) return result;
      if (content_[next_] != '"')
        throw fault(phrase("a text goes on after its closing quotation mark. One within a text must be doubled."));
      result += '"';
    }
  }

  std::string class_name() override { return text(); }

  bool exists() override {
    const std::string word = fold_case(take_word(Kind::Flag));
    if (!word.starts_with("<exists>") && !word.starts_with("<absent>")) throw fault("<exists> should stand here.");
    return word.starts_with("<exists>");
  }

  bool at_end() override { return find_value() == Kind::End; }

  Error fault(const std::string& cause) const override {
    return Error{phrase("line {}: {}", line_at(content_, last_), cause)};
  }

 private:
  enum class Kind : std::uint8_t { Number, Text, Flag, End };

  static std::string describe(Kind kind) {
    return std::array{phrase("a number"), phrase("a text in quotation marks"), phrase("a word in angle brackets"),
                      phrase("the end of the file")}
        .at(static_cast<std::size_t>(kind));
  }

  void skip_while(const auto& is_skipped) {
    while (next_ < content_.size() && is_skipped(content_[next_])) ++next_;
  }

  Kind skip_to_value() {
    while (true) {
      skip_while(is_space);
      if (next_ == content_.size()) return Kind::End;
      const char first = content_[next_];
      if (first == '"') return Kind::Text;
      if (first == '<') return Kind::Flag;
      if (first == '-' || first == '+' || (first >= '0' && first <= '9')) return Kind::Number;
      skip_while([first](char letter) { return first == '!' ? letter != '\n' : !is_space(letter); });
    }
  }

  Kind find_value() {
    const Kind found = skip_to_value();
    last_ = found == Kind::End ? content_.find_last_not_of(" \t\n") : next_;
    return found;
  }

  void seek(Kind wanted) {
    const Kind found = find_value();
    if (found != wanted) throw fault(phrase("found {} where {} should be.", describe(found), describe(wanted)));
  }

  std::string take_word(Kind wanted) {
    seek(wanted);
    skip_while(std::not_fn(is_space));
    return content_.substr(last_, next_ - last_);
  }

  std::string content_;
  std::size_t next_ = 0;
  std::size_t last_ = 0;
};

/// Numbers have their high byte first.
class BinaryValues : public Values {
 public:
  BinaryValues(std::string_view bytes, std::size_t start) : bytes_(bytes), next_(start) {}

  double number() override { return std::bit_cast<double>(take_integer(8)); }
  std::size_t count() override { return take_integer(4); }
  std::string text() override { return take_text(2); }
  std::string class_name() override { return take_text(1); }
  bool exists() override { return take_integer(1) != 0; }
  bool at_end() override { return next_ == bytes_.size(); }
  Error fault(const std::string& cause) const override { return Error{phrase("byte {}: {}", next_, cause)}; }

 private:
  std::string_view take(std::size_t size) {
    if (size > bytes_.size() - next_) throw fault(phrase("the file ends too early."));
    next_ += size;
    return bytes_.substr(next_ - size, size);
  }

  std::uint64_t take_integer(std::size_t size) {
    std::uint64_t value = 0;
    for (const char byte : take(size)) value = value << 8 | static_cast<unsigned char>(byte);
    return value;
  }

  /// The greatest length announces UTF-16, with a length in characters after it. Otherwise a byte is a character.
  std::string take_text(std::size_t length_size) {
    std::size_t length = take_integer(length_size);
    const bool is_wide = length == (std::size_t{1} << 8 * length_size) - 1;
    if (is_wide) length = take_integer(length_size);
    std::string units = "\xFE\xFF";
    for (; length > 0; --length) {
      if (!is_wide) units += '\0';
      units += take(is_wide ? 2 : 1);
      const bool begins_pair = (units[units.size() - 2] & 0xFC) == 0xD8;
      if (begins_pair) units += take(2);
    }
    try {
      return decode_text(units, "UTF-16BE");
    } catch (const Error&) {
      throw fault(phrase("a text is damaged."));
    }
  }

  std::string_view bytes_;
  std::size_t next_;
};

std::string decode_as_praat_does(std::string bytes, Exchange& exchange) {
  if (bytes.starts_with("\xFE\xFF") || bytes.starts_with("\xFF\xFE")) return decode_text(bytes, "UTF-16");
  if (!exchange.encoding.empty()) return decode_text(bytes, exchange.encoding);
  if (std::erase(bytes, '\0') > 0)
    exchange.warnings.insert(
        phrase("Its zero bytes were passed over, as in Praat. If its texts look wrong, name its encoding."));
  try {
    return decode_text(bytes, "UTF-8");
  } catch (const Error&) {
    if (std::ranges::any_of(bytes, [](char byte) { return (byte & 0xE0) == 0x80; }))
      exchange.warnings.insert(
          phrase("It is neither UTF-8 nor Latin-1. If its texts look wrong, name its encoding, such as windows-1252 or "
                 "macintosh."));
    return decode_text(bytes, "ISO-8859-1");
  }
}

}  // namespace

std::unique_ptr<Values> text_values(std::string_view bytes, Exchange& exchange) {
  return std::make_unique<TextValues>(with_line_feeds(decode_as_praat_does(std::string(bytes), exchange)));
}

std::unique_ptr<Values> binary_values(std::string_view bytes, std::size_t start) {
  return std::make_unique<BinaryValues>(bytes, start);
}

}  // namespace isogloss::textgrid
