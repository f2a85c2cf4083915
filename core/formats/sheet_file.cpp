#include "core/formats/sheet_file.h"

#include <fmt/core.h>
#include <xlsxwriter.h>

#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/base/text.h"

namespace isogloss {
namespace {

lxw_error write_cell(lxw_worksheet* page, lxw_row_t row, lxw_col_t column, const SheetCell& cell, lxw_format* format) {
  if (const auto* number = std::get_if<double>(&cell))
    return worksheet_write_number(page, row, column, *number, format);
  const auto& text = std::get<std::string>(cell);
  // "26" is more use as a number, but "007" and "1.50" would not come back as they are.
  const auto number = parse_number(text);
  return number && fmt::format("{:.15g}", *number) == text
             ? worksheet_write_number(page, row, column, *number, format)
             : worksheet_write_string(page, row, column, text.c_str(), format);
}

/// Returns what went wrong, if anything did.
std::string fill_workbook(lxw_workbook* book, const Sheet& sheet) {
  lxw_worksheet* page = workbook_add_worksheet(book, nullptr);
  lxw_format* bold = workbook_add_format(book);
  format_set_bold(bold);
  worksheet_freeze_panes(page, 1, 0);
  for (lxw_row_t row = 0; row < sheet.size(); ++row) {
    for (std::size_t column = 0; column < sheet[row].size(); ++column) {
      const lxw_error status =
          write_cell(page, row, static_cast<lxw_col_t>(column), sheet[row][column], row == 0 ? bold : nullptr);
      if (status != LXW_NO_ERROR)
        return phrase("row {}, column {} does not fit in a workbook. Export it as CSV.", row + 1, column + 1);
    }
  }
  return {};
}

std::string to_xlsx(const Sheet& sheet) {
  const Path scratch = scratch_name(std::filesystem::temp_directory_path() / "sheet");
  lxw_workbook* book = workbook_new(scratch.c_str());
  if (book == nullptr) throw std::bad_alloc();
  std::string failure = fill_workbook(book, sheet);
  if (const lxw_error status = workbook_close(book); status != LXW_NO_ERROR) failure = lxw_strerror(status);
  std::string bytes = failure.empty() ? read_file(scratch) : "";
  std::error_code missing;
  std::filesystem::remove(scratch, missing);
  if (!failure.empty()) throw Error(failure);
  return bytes;
}

}  // namespace

void write_sheet(const Path& path, const Sheet& sheet) {
  const std::string extension = fold_case(path.extension().string());
  write_file(path, with_context(phrase("Cannot write {}", path.string()), [&] {
               if (extension != ".csv" && extension != ".xlsx")
                 throw Error(phrase("the name must end in .csv or .xlsx."));
               return extension == ".csv" ? to_csv(sheet) : to_xlsx(sheet);
             }));
}

}  // namespace isogloss
