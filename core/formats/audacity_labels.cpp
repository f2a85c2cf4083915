#include "core/formats/audacity_labels.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/delimited_text.h"

namespace isogloss {

std::optional<std::vector<AudacityLabel>> parse_audacity_labels(std::string_view text) {
  constexpr double kLatestSeconds = 1e7;
  std::vector<AudacityLabel> labels;
  for (auto& [number, cells] : split_delimited(text, {.separator = '\t', .has_quoting = false}).rows) {
    // A line that starts with a backslash holds the frequencies of the label above it.
    if (std::ranges::count(cells, "") == std::ssize(cells) || cells[0] == "\\") continue;
    cells.resize(std::max<std::size_t>(cells.size(), 3));
    const auto start = parse_number(cells[0]);
    const auto end = parse_number(cells[1]);
    if (start && end && *start >= 0 && *start <= *end && *end < kLatestSeconds) {
      labels.push_back({{from_seconds(*start), from_seconds(*end)}, cells[2]});
    } else if (labels.empty()) {
      return std::nullopt;
    } else {
      throw Error(fmt::format("line {} does not begin with a start and an end in seconds.", number));
    }
  }
  return labels;
}

}  // namespace isogloss
