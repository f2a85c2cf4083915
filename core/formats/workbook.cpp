// Read with libzip and pugixml, since Debian's XLSX reader drops inline strings, which is how pandas writes all text.

#include "core/formats/workbook.h"

#include <fmt/chrono.h>
#include <fmt/core.h>
#include <pugixml.hpp>
#include <zip.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <memory>
#include <regex>

#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/base/text.h"

namespace isogloss {
namespace {

/// Some programs give every element a prefix, and others none.
struct PrefixRemover : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& node) override {
    const std::string_view name = node.name();
    if (const auto colon = name.find(':'); colon != std::string_view::npos)
      node.set_name(std::string(name.substr(colon + 1)).c_str());
    return true;
  }
};

struct CellAddress {
  std::size_t row = 0;
  std::size_t column = 0;
};

/// "B7" is row 7 and column 1.
CellAddress parse_address(std::string_view text) {
  CellAddress address;
  for (; !text.empty() && text.front() >= 'A' && text.front() <= 'Z'; text.remove_prefix(1))
    address.column = 26 * address.column + static_cast<std::size_t>(text.front() - 'A' + 1);
  std::from_chars(text.data(), text.data() + text.size(), address.row);
  --address.column;
  return address;
}

/// Without the phonetic hints of East Asian text, and with the carriage returns that Excel escapes taken out.
std::string rich_text(pugi::xml_node item) {
  std::string text = item.child("t").text().get();
  for (const pugi::xml_node run : item.children("r")) text += run.child("t").text().get();
  constexpr std::string_view kReturn = "_x000D_";
  for (auto at = text.find(kReturn); at != std::string::npos; at = text.find(kReturn, at))
    text.erase(at, kReturn.size());
  return tidy_text(text);
}

struct CellStyle {
  bool is_date = false;
  /// 3 for the format "000".
  std::size_t digits = 0;
};

CellStyle style_of_format(int id, const std::string& code) {
  static const std::regex literals(R"("[^"]*"|\[[^\]]*\]|\\.)");
  const std::string bare = std::regex_replace(fold_case(code.substr(0, 255)), literals, "");
  const bool is_built_in_date =
      (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 58 && id != 48 && id != 49);
  return {.is_date = code.empty() ? is_built_in_date : bare.find_first_of("ymdhs") != std::string::npos,
          .digits = bare.find_first_not_of('0') == std::string::npos ? bare.size() : 0};
}

class WorkbookReader {
 public:
  explicit WorkbookReader(std::string_view bytes) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (archive_) return;
    zip_source_free(source);
    throw Error(phrase("the workbook is damaged or cut short."));
  }

  std::vector<Worksheet> read() {
    const pugi::xml_document book = read_part("xl/workbook.xml");
    counts_from_1904_ = book.child("workbook").child("workbookPr").attribute("date1904").as_bool();
    const pugi::xml_document links = read_part("xl/_rels/workbook.xml.rels");
    std::map<std::string, std::string> parts;
    for (const pugi::xml_node link : links.child("Relationships").children()) {
      const std::string part = (Path("/xl") / link.attribute("Target").value()).lexically_normal().string().substr(1);
      const std::string_view type = link.attribute("Type").value();
      if (type.ends_with("/sharedStrings")) read_strings(read_part(part));
      if (type.ends_with("/styles")) read_styles(read_part(part));
      if (type.ends_with("/worksheet")) parts[link.attribute("Id").value()] = part;
    }
    std::vector<Worksheet> sheets;
    for (const pugi::xml_node sheet : book.child("workbook").child("sheets").children()) {
      const auto id = sheet.find_attribute([](auto item) { return std::string_view(item.name()).ends_with(":id"); });
      const auto part = parts.extract(id.value());
      if (part.empty() || std::string_view(sheet.attribute("state").as_string("visible")) != "visible") continue;
      sheets.push_back({tidy_text(sheet.attribute("name").value()), read_rows(read_part(part.mapped()))});
    }
    return sheets;
  }

 private:
  pugi::xml_document read_part(const std::string& name) {
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen(archive_.get(), name.c_str(), 0),
                                                                 zip_fclose);
    zip_stat_t details{};
    if (!file || zip_stat(archive_.get(), name.c_str(), 0, &details) != 0)
      throw Error(phrase("it is not an XLSX workbook, or it is damaged. Save it as XLSX or “CSV UTF-8”."));
    if (details.size > kLargestTableBytes - unpacked_) throw Error(phrase("it is larger than 1 GB when unpacked."));
    unpacked_ += details.size;
    std::string bytes(details.size, '\0');
    char beyond = 0;  // Reading past the end makes libzip compare the checksum.
    pugi::xml_document part;
    if (zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) ||
        zip_fread(file.get(), &beyond, 1) != 0 ||
        !part.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_ws_pcdata_single))
      throw Error(phrase("its part {} is damaged.", name));
    PrefixRemover remover;
    part.traverse(remover);
    return part;
  }

  void read_strings(const pugi::xml_document& part) {
    for (const pugi::xml_node item : part.child("sst").children("si")) strings_.push_back(rich_text(item));
  }

  void read_styles(const pugi::xml_document& part) {
    const pugi::xml_node root = part.child("styleSheet");
    std::map<int, std::string> codes;
    for (const pugi::xml_node format : root.child("numFmts").children())
      codes[format.attribute("numFmtId").as_int()] = format.attribute("formatCode").value();
    for (const pugi::xml_node style : root.child("cellXfs").children("xf")) {
      const int id = style.attribute("numFmtId").as_int();
      styles_.push_back(style_of_format(id, codes[id]));
    }
  }

  std::string date_text(double days) const {
    const double days_to_1970 = counts_from_1904_ ? 24'107 : 25'569;
    const std::tm time = fmt::gmtime(static_cast<std::time_t>(std::llround((days - days_to_1970) * 86'400)));
    if (days < 1) return fmt::format("{:%H:%M:%S}", time);
    return days == std::floor(days) ? fmt::format("{:%Y-%m-%d}", time) : fmt::format("{:%Y-%m-%d %H:%M:%S}", time);
  }

  std::string cell_text(pugi::xml_node cell) const {
    const std::string_view type = cell.attribute("t").as_string("n");
    const pugi::xml_text value = cell.child("v").text();
    if (type == "inlineStr") return rich_text(cell.child("is"));
    if (type == "n" && value.empty() && !cell.child("f").empty()) {
      throw Error(phrase("the formula in cell {} has no result. Open the workbook in a spreadsheet and save it.",
                         cell.attribute("r").value()));
    }
    if (value.empty() || type == "e") return {};
    if (type == "b") return value.as_bool() ? "TRUE" : "FALSE";
    if (type == "s") {
      if (value.as_uint() >= strings_.size()) throw Error(phrase("its texts are damaged."));
      return strings_[value.as_uint()];
    }
    const auto number = type == "n" ? parse_number(value.get()) : std::nullopt;
    if (!number) return tidy_text(value.get());
    const std::size_t index = cell.attribute("s").as_uint();
    const CellStyle style = index < styles_.size() ? styles_[index] : CellStyle{};
    constexpr double kDaysToYear10000 = 2'958'466;
    if (style.is_date && *number >= 0 && *number < kDaysToYear10000) return date_text(*number);
    return fmt::format("{:0{}.15g}", *number, std::max<std::size_t>(style.digits, 1));
  }

  void put(TableRow& row, std::size_t column, std::string text) {
    if (text.empty()) return;
    if (column >= kMostTableColumns) throw Error(phrase("it has more than {} columns.", kMostTableColumns));
    if (column >= row.cells.size()) {
      held_ += sizeof(std::string) * (column + 1 - row.cells.size());
      row.cells.resize(column + 1);
    }
    held_ += text.size();
    if (held_ > 2 * kLargestTableBytes) throw Error(phrase("it holds too many cells."));
    row.cells[column] = std::move(text);
  }

  /// A cell that is merged downwards labels every row that it covers.
  void fill_merged(pugi::xml_node ranges, std::vector<TableRow>& rows) {
    for (const pugi::xml_node range : ranges.children()) {
      const std::string_view corners = range.attribute("ref").value();
      const CellAddress first = parse_address(corners);
      const CellAddress last = parse_address(corners.substr(corners.find(':') + 1));
      const auto top = std::ranges::lower_bound(rows, first.row, {}, &TableRow::number);
      if (top == rows.end() || top->number != first.row || first.column >= top->cells.size()) continue;
      for (auto row = top + 1; row != rows.end() && row->number <= last.row; ++row)
        put(*row, first.column, top->cells[first.column]);
    }
  }

  std::vector<TableRow> read_rows(const pugi::xml_document& part) {
    const pugi::xml_node sheet = part.child("worksheet");
    std::vector<TableRow> rows;
    std::size_t number = 0;
    for (const pugi::xml_node line : sheet.child("sheetData").children("row")) {
      number = std::max<std::size_t>(number + 1, line.attribute("r").as_uint());
      TableRow row{.number = number};
      std::size_t column = 0;
      for (const pugi::xml_node cell : line.children("c")) {
        if (const auto address = cell.attribute("r")) column = parse_address(address.value()).column;
        put(row, column++, cell_text(cell));
      }
      if (!row.cells.empty()) rows.push_back(std::move(row));
    }
    fill_merged(sheet.child("mergeCells"), rows);
    return rows;
  }

  std::unique_ptr<zip_t, void (*)(zip_t*)> archive_{nullptr, zip_discard};
  std::vector<std::string> strings_;
  std::vector<CellStyle> styles_;
  bool counts_from_1904_ = false;
  std::size_t unpacked_ = 0;
  std::size_t held_ = 0;
};

}  // namespace

std::vector<Worksheet> parse_workbook(std::string_view bytes) { return WorkbookReader(bytes).read(); }

}  // namespace isogloss
