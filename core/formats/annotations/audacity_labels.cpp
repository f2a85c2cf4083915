#include "core/formats/annotations/audacity_labels.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/formats/annotations/format_parts.h"
#include "core/formats/delimited_text.h"

namespace isogloss::audacity {
namespace {

/// Takes the first cell off the line if it is a time.
std::optional<Ticks> take_time(std::string_view& line) {
  const std::string_view cell = line.substr(0, line.find('\t'));
  const auto time = plausible_time(parse_number(tidy_text(cell)));
  if (time) line.remove_prefix(std::min(line.size(), cell.size() + 1));
  return time;
}

std::optional<Annotation> parse_label(std::string_view line) {
  // Early versions of Audacity gave a point one time. Its decimals tell it from a numbered line of a transcript.
  const std::size_t tab = line.find('\t');
  const bool may_be_point = tab != std::string_view::npos && line.substr(0, tab - 1).find_first_of(".,") < tab;
  const auto start = take_time(line);
  const auto end = start ? take_time(line) : std::nullopt;
  if (!start || (!end && (!may_be_point || line.find('\t') != std::string_view::npos))) return std::nullopt;
  return Annotation{.span = {*start, end.value_or(*start)}, .text = std::string(line)};
}

/// A spreadsheet may have put every cell in quotation marks. Otherwise they are part of the text.
std::string unquoted(const std::string& line) {
  const auto rows = line.starts_with('"') ? split_delimited(line, {.separator = '\t', .is_exact = true}).rows
                                          : std::vector<TableRow>{};
  return rows.empty() ? line : fmt::to_string(fmt::join(rows[0].cells, "\t"));
}

std::string six_or_more_decimals(Ticks time) {
  const double seconds = plain_seconds(time);
  return fmt::format("{:.{}f}", seconds, seconds == std::round(seconds * 1e6) / 1e6 ? 6 : 9);
}

}  // namespace

std::vector<Tier> read(std::string_view bytes, Exchange& exchange) {
  std::istringstream lines(
      with_line_feeds(decode_text(bytes, exchange.encoding.empty() ? "UTF-8" : exchange.encoding)));
  std::vector<Annotation> labels;
  std::size_t first_title = 0;
  const auto fault = [](std::size_t at) {
    return phrase("line {} does not begin with a start and an end in seconds, with a tab after each.", at);
  };
  std::string line;
  for (std::size_t row = 1; std::getline(lines, line); ++row) {
    line.erase(line.find_last_not_of('\t') + 1);
    if (line.find_first_not_of(" \t") == std::string::npos) continue;
    if (line.starts_with("\\\t") && !labels.empty()) {
      labels.back().source_details = line;  // The frequencies of the label above.
    } else if (auto label = parse_label(unquoted(line))) {
      if (label->span.length() < Ticks{}) throw Error(phrase("the label in line {} ends before it starts.", row));
      labels.push_back(std::move(*label));
    } else if (!labels.empty()) {
      throw Error(fault(row));
    } else if (line.find('\t') != std::string::npos || parse_number(line.substr(0, line.find(' ')))) {
      throw NotAnnotations(fault(row));
    } else if (first_title == 0) {
      first_title = row;
    }
  }
  if (labels.empty()) {
    if (first_title == 0 && fold_case(exchange.file.extension().string()) == ".txt") return {};
    throw NotAnnotations(fault(first_title));
  }
  if (first_title != 0) exchange.warnings.insert(phrase("The lines above the first label were passed over."));
  const TierKind kind = kind_of(labels);
  return {{.name = exchange.tier_name, .kind = kind, .annotations = std::move(labels)}};
}

std::string write(std::span<const Tier> tiers, Exchange& exchange) {
  if (tiers.size() > 1) {
    exchange.warnings.insert(
        phrase("Audacity's labels have no tiers, so all are in one list, without their tiers' names. To keep the tiers "
               "apart, export each by itself."));
  }
  std::string lines;
  for (const Tier& tier : tiers) {
    for (const Annotation& item : tier.annotations) {
      std::string text = item.text;
      std::ranges::replace_if(
          text, [](char letter) { return letter == '\n' || letter == '\r' || letter == '\t'; }, ' ');
      if (text != item.text) exchange.warnings.insert(phrase("Line breaks and tabs within labels became spaces."));
      lines +=
          fmt::format("{}\t{}\t{}\n", six_or_more_decimals(item.span.start), six_or_more_decimals(item.span.end), text);
      if (item.source_details.starts_with('\\')) lines += item.source_details + '\n';
    }
  }
  return lines;
}

}  // namespace isogloss::audacity
