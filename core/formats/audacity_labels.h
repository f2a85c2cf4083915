#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/ticks.h"

namespace isogloss {

struct AudacityLabel {
  TimeSpan span;
  std::string text;
};

/// Reads lines of start, end and text, separated by tabs. None if the text is something else, such as a transcript.
/// Throws, naming the line, if it begins as labels and then is not.
std::optional<std::vector<AudacityLabel>> parse_audacity_labels(std::string_view text);

}  // namespace isogloss
