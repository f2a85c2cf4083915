#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace isogloss {

struct WrittenWord {
  /// With the punctuation around it, as in “Stella.”
  std::string written;
  /// Without that, and in lower case.
  std::string label;
};

/// At spaces, and at Unicode's word boundaries, which also divide Chinese and Thai. Marks of layout, such as asterisks
/// and brackets, are dropped.
std::vector<WrittenWord> split_words(std::string_view text);

}  // namespace isogloss
