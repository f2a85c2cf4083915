#include "core/formats/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <numeric>
#include <ranges>
#include <regex>

#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/formats/delimited_text.h"
#include "core/formats/workbook.h"

namespace isogloss {
namespace {

std::size_t filled_cells(const TableRow& row) {
  return row.cells.size() - static_cast<std::size_t>(std::ranges::count(row.cells, ""));
}

/// Up to the last cell that is not empty.
std::size_t filled_length(const TableRow& row) {
  const auto last = std::find_if_not(row.cells.rbegin(), row.cells.rend(), std::mem_fn(&std::string::empty));
  return static_cast<std::size_t>(row.cells.rend() - last);
}

/// How many rows share the commonest width above one. The right dialect gives the most.
std::size_t regular_rows(const std::vector<TableRow>& rows) {
  std::map<std::size_t, std::size_t> rows_of_width;
  std::size_t most = 0;
  for (const TableRow& row : rows) {
    if (row.cells.size() > 1) most = std::max(most, ++rows_of_width[row.cells.size()]);
  }
  return most;
}

/// A space stands for columns that are lined up with spaces.
char find_separator(std::string_view text) {
  const std::string_view sample = text.substr(0, 1 << 18);
  // Commas lose a tie with tabs and semicolons, since decimal commas and place names can make the others' rows look
  // regular too.
  const auto regularity = [&](char separator) {
    return regular_rows(split_delimited(sample, {.separator = separator}).rows);
  };
  const char best = std::ranges::max({'\t', ';', ',', '|'}, {}, regularity);
  return regular_rows(split_spaced(sample)) > std::max<std::size_t>(1, 3 * regularity(best)) ? ' ' : best;
}

std::vector<TableRow> split_rows(std::string_view text, char separator) {
  if (separator == ' ') return split_spaced(text);
  DelimitedText quoted = split_delimited(text, {.separator = separator});
  if (separator == '\t') {
    // Programs write tab-separated text without quoting, and then a quotation mark is only a character.
    DelimitedText bare = split_delimited(text, {.separator = separator, .has_quoting = false});
    if (quoted.unclosed_quote_row || regular_rows(bare.rows) > regular_rows(quoted.rows)) return std::move(bare.rows);
  }
  if (quoted.unclosed_quote_row) {
    throw Error(phrase("row {} opens a quotation mark that is never closed.", *quoted.unclosed_quote_row));
  }
  return std::move(quoted.rows);
}

/// The first row that is nearly as full as a typical one, or half as full and as long. Titles are neither.
std::vector<TableRow>::iterator find_header(std::vector<TableRow>& rows) {
  const auto typical = [&](auto measure) {
    std::vector<std::size_t> values(rows.size());
    std::ranges::transform(rows, values.begin(), measure);
    return quantile_of(std::move(values), 0.5);
  };
  const std::size_t fill = typical(filled_cells);
  const std::size_t length = typical(filled_length);
  return std::ranges::find_if(rows, [&](const TableRow& row) {
    return 4 * filled_cells(row) >= (filled_length(row) >= length ? 2 : 3) * fill;
  });
}

void check_width(const TableRow& row, std::size_t width) {
  for (std::size_t column = width; column < row.cells.size(); ++column) {
    if (row.cells[column].empty()) continue;
    throw Error(
        phrase("row {} has more cells than the header, such as “{}”. Put quotation marks around any cell "
               "that holds the separator, or name the extra column.",
               row.number, row.cells[column]));
  }
}

std::string unused_column_name(const Table& table, const std::string& heading, std::size_t column) {
  const std::string base = heading.empty() ? fmt::format("column {}", column + 1) : heading;
  std::string name = base;
  for (int copy = 2; table.find_column(name); ++copy) name = fmt::format("{} {}", base, copy);
  return name;
}

/// "2 159,5" is "2159,5".
std::string without_digit_groups(const std::string& cell) {
  static const std::regex space("( |\u202F)");
  static const std::regex grouped("-?\\d{1,3}(( |\u202F)\\d{3})+([.,]\\d+)?");
  const bool may_be = cell.size() < 30 && cell.find_first_of(" \u202F") != std::string::npos;
  return may_be && std::regex_match(cell, grouped) ? std::regex_replace(cell, space, "") : cell;
}

/// In a column of numbers, the words for a missing value are not labels, and each number gets its plain spelling.
void tidy_numbers(std::vector<TableRow>& rows, std::size_t column, const std::string& heading, char separator) {
  const auto is_missing = [](const std::string& cell) {
    constexpr std::array<std::string_view, 8> kWords{"", "NA", "N/A", "n/a", "nan", "NULL", "null", "None"};
    return std::ranges::find(kWords, cell) != kWords.end();
  };
  bool has_number = false;
  bool has_decimal_comma = false;
  // pandas writes the speaker 12 as "12.0" when the column has a gap. Degrees are never counts.
  bool has_idle_zeros = !std::regex_match(fold_case(heading).substr(0, 20), std::regex("lat(itude)?|lo?ng?(itude)?"));
  for (const TableRow& row : rows) {
    if (is_missing(row.cells[column])) continue;
    const std::string cell = without_digit_groups(row.cells[column]);
    if (!parse_number(cell)) return;
    has_number = true;
    // "1,234" may be a thousand, unless the file's semicolons say that it comes from where commas are decimal.
    const std::size_t comma = cell.find(',');
    has_decimal_comma |= comma != std::string::npos && (separator == ';' || cell.size() - comma != 4);
    has_idle_zeros &= cell.size() > 2 && (cell.ends_with(".0") || cell.ends_with(",0"));
  }
  if (!has_number) return;
  for (TableRow& row : rows) {
    std::string& cell = row.cells[column];
    cell = is_missing(cell) ? "" : without_digit_groups(cell);
    if (has_decimal_comma) std::ranges::replace(cell, ',', '.');
    if (has_idle_zeros && !cell.empty()) cell.resize(cell.size() - 2);
  }
}

void require_size_within_limits(std::size_t rows, std::size_t columns) {
  if (columns > kMostTableColumns) throw Error(phrase("it has more than {} columns.", kMostTableColumns));
  if (rows * columns > 50'000'000) throw Error(phrase("it has more than 50 million cells."));
}

Table table_of_rows(std::vector<TableRow> rows, char separator) {
  std::erase_if(rows, [](const TableRow& row) { return filled_cells(row) == 0; });
  if (rows.empty()) throw Error(phrase("it is empty."));
  const auto header_row = find_header(rows);
  std::vector<std::string> header = header_row->cells;
  rows.erase(rows.begin(), header_row + 1);
  std::erase_if(rows, [&](const TableRow& row) { return row.cells == header; });
  // A spreadsheet pads its rows as far as it was ever formatted.
  if (header.size() > kMostTableColumns) header.resize(filled_length({.cells = header}));
  require_size_within_limits(rows.size(), header.size());
  if (rows.empty()) throw Error(phrase("it has a header but no rows."));

  Table table;
  for (TableRow& row : rows) {
    check_width(row, header.size());
    row.cells.resize(header.size());
    std::ranges::replace(row.cells, "NaN", "");
    std::ranges::replace(row.cells, "#N/A", "");
    table.rows.push_back({.number = row.number});
  }
  for (std::size_t column = 0; column < header.size(); ++column) {
    const auto has_value = [&](const TableRow& row) { return !row.cells[column].empty(); };
    if (header[column].empty() && std::ranges::none_of(rows, has_value)) continue;
    tidy_numbers(rows, column, header[column], separator);
    table.columns.push_back(unused_column_name(table, header[column], column));
    for (std::size_t row = 0; row < rows.size(); ++row)
      table.rows[row].cells.push_back(std::move(rows[row].cells[column]));
  }
  return table;
}

Table table_of_workbook(std::string_view bytes, const std::string& wanted) {
  std::vector<Worksheet> sheets = parse_workbook(bytes);
  std::erase_if(sheets, [](const Worksheet& sheet) { return sheet.rows.empty(); });
  if (sheets.empty()) throw Error(phrase("it is empty."));
  std::vector<std::string> names(sheets.size());
  std::ranges::transform(sheets, names.begin(), &Worksheet::name);
  const auto fullness = [](const Worksheet& sheet) {
    return std::transform_reduce(sheet.rows.begin(), sheet.rows.end(), std::size_t{0}, std::plus(), filled_cells);
  };
  const auto chosen = wanted.empty() ? std::ranges::max_element(sheets, {}, fullness)
                                     : std::ranges::find(sheets, fold_case(wanted),
                                                         [](const Worksheet& sheet) { return fold_case(sheet.name); });
  if (chosen == sheets.end()) throw Error(phrase("it has no sheet “{}”. It has {}.", wanted, list_in_words(names)));
  // A sheet's rows end at their last cell, so a column without a heading is no sign of a stray separator.
  const std::size_t width = std::ranges::max(chosen->rows | std::views::transform(filled_length));
  require_size_within_limits(chosen->rows.size(), width);
  for (TableRow& row : chosen->rows) row.cells.resize(width);
  Table table = table_of_rows(std::move(chosen->rows), '\0');
  table.sheet = chosen->name;
  table.sheets = std::move(names);
  return table;
}

}  // namespace

std::optional<std::size_t> Table::find_column(std::string_view name) const {
  const auto found = std::ranges::find(columns, fold_case(name), fold_case);
  if (found == columns.end()) return std::nullopt;
  return found - columns.begin();
}

Table parse_table(std::string_view text) {
  const char separator = find_separator(text);
  return table_of_rows(split_rows(text, separator), separator);
}

Table read_table(const Path& path, const std::string& encoding, const std::string& sheet) {
  if (std::filesystem::is_regular_file(path) && std::filesystem::file_size(path) > kLargestTableBytes) {
    throw Error(phrase("Cannot read the table {}: it is larger than 1 GB.", path.string()));
  }
  const std::string bytes = read_file(path);
  return with_context(phrase("Cannot read the table {}", path.string()), [&] {
    if (bytes.starts_with("PK\x03\x04")) return table_of_workbook(bytes, sheet);
    if (bytes.starts_with("\xD0\xCF\x11\xE0"))
      throw Error(
          phrase("it is an old Excel workbook, or has a password. Save it as XLSX without one, or as “CSV UTF-8”."));
    return parse_table(decode_text(bytes, encoding));
  });
}

}  // namespace isogloss
