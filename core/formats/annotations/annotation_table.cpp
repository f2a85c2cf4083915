#include "core/formats/annotations/annotation_table.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/formats/annotations/format_parts.h"
#include "core/formats/delimited_text.h"

namespace isogloss::annotation_table {
namespace {

using Column = std::optional<std::size_t>;

struct Columns {
  Column recording, tier, start, end, text, author, made, tier_number;
  std::size_t count = 0;

  bool are_enough() const { return start && end && text; }
};

/// Knows the headings of Praat's, ELAN's and Raven's tables too.
Columns find_columns(const TableRow& row) {
  std::vector<std::string> headings(row.cells.size());
  std::ranges::transform(row.cells, headings.begin(), fold_case);
  for (std::string& heading : headings)
    std::erase_if(heading,
                  [](char letter) { return std::string_view(" _-.()").find(letter) != std::string_view::npos; });
  const auto find = [&](std::initializer_list<std::string> names,
                        std::initializer_list<const char*> endings = {""}) -> Column {
    for (const std::string& name : names) {
      for (const char* ending : endings) {
        if (const auto found = std::ranges::find(headings, name + ending); found != headings.end())
          return found - headings.begin();
      }
    }
    return std::nullopt;
  };
  const auto units = {"", "s", "sec", "seconds", "time", "times", "timessmsec"};
  return {.recording = find({"recording", "file", "audio"}, {"", "name"}),
          .tier = find({"tier"}, {"", "name"}),
          .start = find({"start", "begin", "onset", "tmin", "xmin"}, units),
          .end = find({"end", "stop", "offset", "tmax", "xmax"}, units),
          .text = find({"text", "label", "annotation", "transcription", "value"}),
          .author = find({"author", "annotator"}),
          .made = find({"made"}),
          .tier_number = find({"tiernumber"}),
          .count = headings.size()};
}

/// The one that gives a header, which may stand below a title.
char find_separator(std::string_view text) {
  for (const char separator : {',', ';', '\t', '|'}) {
    const auto rows = split_delimited(text.substr(0, 4096), {.separator = separator}).rows;
    if (std::ranges::any_of(rows, &Columns::are_enough, find_columns)) return separator;
  }
  throw NotAnnotations(phrase("line 1 is not a header with the columns start, end and text."));
}

/// Whether it would be a formula but for any apostrophes in front.
bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of('\'');
  return first != std::string_view::npos && text.find_first_of("=+-@\t\r") == first;
}

/// `to_csv` puts an apostrophe before a formula. One more before those that have their own keeps them apart.
std::string guarded(const std::string& text) {
  return text.starts_with('\'') && looks_like_formula(text) ? '\'' + text : text;
}

std::string cell_of(const TableRow& row, Column column) {
  if (!column || *column >= row.cells.size()) return {};
  const std::string& text = row.cells[*column];
  return text.starts_with('\'') && looks_like_formula(text) ? text.substr(1) : text;
}

/// Seconds, or minutes and seconds, or hours, minutes and seconds.
std::optional<double> parse_clock(const std::string& text) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string::npos || std::ranges::count(text, ':') > 2 || text.starts_with('-'))
    return parse_number(text);
  const auto minutes = parse_clock(text.substr(0, colon));
  const auto seconds = parse_number(text.substr(colon + 1));
  return minutes && seconds ? std::optional(60 * *minutes + *seconds) : std::nullopt;
}

Ticks time_in(const TableRow& row, Column column) {
  const std::string text = tidy_text(cell_of(row, column));
  if (const auto time = plausible_time(parse_clock(text))) return *time;
  throw Error(phrase("row {} has “{}” where a time in seconds should be.", row.number, text));
}

/// Zero unless it is as `write` spells it.
std::chrono::sys_seconds parse_moment(const std::string& text) {
  std::tm parts{};
  if (strptime(text.c_str(), "%Y-%m-%dT%H:%M:%SZ", &parts) == nullptr) return {};
  return std::chrono::sys_seconds(std::chrono::seconds(timegm(&parts)));
}

Annotation annotation_in(const TableRow& row, const Columns& columns) {
  for (std::size_t column = columns.count; column < row.cells.size(); ++column) {
    if (row.cells[column].empty()) continue;
    throw Error(phrase("row {} has more cells than the header. Put quotation marks around its text.", row.number));
  }
  const Ticks start = time_in(row, columns.start);
  const Ticks end = cell_of(row, columns.end).empty() ? start : time_in(row, columns.end);
  if (end < start) throw Error(phrase("the annotation in row {} ends before it starts.", row.number));
  return {.span = {start, end},
          .text = cell_of(row, columns.text),
          .signature = {cell_of(row, columns.author), parse_moment(cell_of(row, columns.made))}};
}

}  // namespace

TiersByRecording read_all(std::string_view bytes, const Exchange& exchange) {
  const std::string text = decode_text(bytes, exchange.encoding.empty() ? "UTF-8" : exchange.encoding);
  const DelimitedText split = split_delimited(text, {.separator = find_separator(text), .is_exact = true});
  if (split.unclosed_quote_row)
    throw Error(phrase("row {} opens a quotation mark that is never closed.", *split.unclosed_quote_row));
  const auto header = std::ranges::find_if(split.rows, &Columns::are_enough, find_columns);
  if (header == split.rows.end())
    throw NotAnnotations(phrase("it has no header with the columns start, end and text."));
  const Columns columns = find_columns(*header);

  TiersByRecording recordings;
  std::map<std::tuple<std::string, std::string, std::string>, std::size_t> places;
  for (const TableRow& row : std::span(header + 1, split.rows.end())) {
    if (std::ranges::count(row.cells, "") == std::ssize(row.cells) || row.cells == header->cells) continue;
    const std::string recording = tidy_text(cell_of(row, columns.recording));
    const std::string name = columns.tier ? cell_of(row, columns.tier) : exchange.tier_name;
    std::vector<Tier>& tiers = recordings[recording];
    const auto [place, is_new] = places.try_emplace({recording, name, cell_of(row, columns.tier_number)}, tiers.size());
    if (is_new) tiers.push_back({.name = name});
    tiers[place->second].annotations.push_back(annotation_in(row, columns));
  }
  for (auto& [recording, tiers] : recordings) {
    for (Tier& tier : tiers) {
      tier.kind = kind_of(tier.annotations);
      sort_and_sign(tier, exchange.file);
    }
  }
  return recordings;
}

std::vector<Tier> read(std::string_view bytes, Exchange& exchange) {
  TiersByRecording recordings = read_all(bytes, exchange);
  if (recordings.size() < 2) return recordings.empty() ? std::vector<Tier>{} : std::move(recordings.begin()->second);
  for (const std::string& wanted : {exchange.recording_name, exchange.audio.filename().string()}) {
    for (auto& [recording, tiers] : recordings) {
      if (fold_case(recording) != fold_case(wanted)) continue;
      exchange.warnings.insert(phrase("The rows of other recordings were passed over."));
      return std::move(tiers);
    }
  }
  throw Error(phrase("it has rows for several recordings, and none for “{}”.", exchange.recording_name));
}

std::string write_all(const std::map<std::string, std::span<const Tier>>& recordings, Exchange& exchange) {
  Sheet sheet{{"recording", "tier", "start", "end", "text", "author", "made", "tier_number"}};
  // As text, since `to_csv` rounds numbers.
  const auto digits = [](Ticks time) { return fmt::format("{}", plain_seconds(time)); };
  for (const auto& [recording, tiers] : recordings) {
    double tier_number = 0;
    for (const Tier& tier : tiers) {
      ++tier_number;
      if (tier.annotations.empty())
        exchange.warnings.insert(phrase("The tier “{}” is empty, so it has no rows.", tier.name));
      for (const auto& [id, span, text, signature, details] : tier.annotations) {
        const std::tm made = fmt::gmtime(static_cast<std::time_t>(signature.time.time_since_epoch().count()));
        sheet.push_back({guarded(recording), guarded(tier.name), digits(span.start), digits(span.end), guarded(text),
                         guarded(signature.author), fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", made), tier_number});
      }
    }
  }
  return to_csv(sheet);
}

std::string write(std::span<const Tier> tiers, Exchange& exchange) {
  return write_all({{exchange.recording_name, tiers}}, exchange);
}

}  // namespace isogloss::annotation_table
