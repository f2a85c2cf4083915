#include "core/formats/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>

#include "core/base/error.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/formats/delimited_text.h"

namespace isogloss {
namespace {

constexpr std::uintmax_t kLargestTableBytes = 1'000'000'000;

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

char find_separator(std::string_view text) {
  const std::string_view sample = text.substr(0, 1 << 18);
  // Commas lose a tie with tabs and semicolons, since decimal commas and place names can make the others' rows look
  // regular too.
  return std::ranges::max({'\t', ';', ',', '|'}, {}, [&](char separator) {
    return regular_rows(split_delimited(sample, {.separator = separator}).rows);
  });
}

std::vector<TableRow> split_rows(std::string_view text) {
  const char separator = find_separator(text);
  DelimitedText quoted = split_delimited(text, {.separator = separator});
  if (separator == '\t') {
    // Programs write tab-separated text without quoting, and then a quotation mark is only a character.
    DelimitedText bare = split_delimited(text, {.separator = separator, .has_quoting = false});
    if (quoted.unclosed_quote_row || regular_rows(bare.rows) > regular_rows(quoted.rows)) return std::move(bare.rows);
  }
  if (quoted.unclosed_quote_row) {
    throw Error(fmt::format("row {} opens a quotation mark that is never closed.", *quoted.unclosed_quote_row));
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
        fmt::format("row {} has more cells than the header, such as “{}”. Put quotation marks around any cell "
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

}  // namespace

std::optional<std::size_t> Table::find_column(std::string_view name) const {
  const auto found = std::ranges::find(columns, fold_case(name), fold_case);
  if (found == columns.end()) return std::nullopt;
  return found - columns.begin();
}

Table parse_table(std::string_view text) {
  std::vector<TableRow> rows = split_rows(text);
  std::erase_if(rows, [](const TableRow& row) { return filled_cells(row) == 0; });
  if (rows.empty()) throw Error("it is empty.");
  const auto header_row = find_header(rows);
  const std::vector<std::string> header = header_row->cells;
  rows.erase(rows.begin(), header_row + 1);
  std::erase_if(rows, [&](const TableRow& row) { return row.cells == header; });
  if (rows.empty()) throw Error("it has a header but no rows.");

  Table table;
  for (TableRow& row : rows) {
    check_width(row, header.size());
    row.cells.resize(header.size());
    std::ranges::replace(row.cells, "NaN", "");
    table.rows.push_back({.number = row.number});
  }
  for (std::size_t column = 0; column < header.size(); ++column) {
    const auto has_value = [&](const TableRow& row) { return !row.cells[column].empty(); };
    if (header[column].empty() && std::ranges::none_of(rows, has_value)) continue;
    table.columns.push_back(unused_column_name(table, header[column], column));
    for (std::size_t row = 0; row < rows.size(); ++row)
      table.rows[row].cells.push_back(std::move(rows[row].cells[column]));
  }
  return table;
}

Table read_table(const Path& path, const std::string& encoding) {
  if (std::filesystem::is_regular_file(path) && std::filesystem::file_size(path) > kLargestTableBytes) {
    throw Error(fmt::format("Cannot read the table {}: it is larger than 1 GB.", path.string()));
  }
  const std::string bytes = read_file(path);
  return with_context("Cannot read the table " + path.string(), [&] {
    if (bytes.starts_with("PK\x03\x04")) throw Error("it is a spreadsheet workbook. Save its sheet as “CSV UTF-8”.");
    return parse_table(decode_text(bytes, encoding));
  });
}

}  // namespace isogloss
