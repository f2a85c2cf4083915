#include "core/jobs/collect.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <set>

#include "core/audio/decoder.h"
#include "core/base/hash.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/formats/catalogue_page.h"
#include "core/formats/delimited_text.h"
#include "core/hub/polite_client.h"

namespace isogloss {
namespace {

/// A row cannot be collected, though the others may be.
class RowFailure : public Error {
 public:
  using Error::Error;
};

struct Collected {
  std::string file;
  std::uintmax_t bytes = 0;
  std::string audio_url;
  std::string description;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Collected, file, bytes, audio_url, description)

/// Puts the blame for any failure of `work` on the row.
auto blaming_row(const std::string& what, const auto& work) {
  try {
    return work();
  } catch (const Error& failure) {
    const std::string_view cause = failure.what();
    throw RowFailure(fmt::format("{}: {}{}", what, cause, cause.ends_with('.') ? "" : "."));
  }
}

bool is_web_page(const Download& download) {
  return fold_case(download.content_type).find("html") != std::string::npos;
}

/// In UTF-8, from the encoding that the server or the page declares.
std::string web_page_text(const Path& file, const Download& download) {
  if (std::filesystem::file_size(file) > kLargestPageBytes) throw Error(phrase("it has over 10 MB"));
  std::string bytes = read_file(file);
  const std::string start = fold_case(download.content_type + " " + bytes.substr(0, 1024));
  const std::size_t declared = start.find("charset=");
  if (declared == std::string::npos) return bytes;
  const std::size_t name = std::min(start.find_first_not_of("\"'", declared + 8), start.size());
  const std::string encoding = start.substr(name, start.find_first_of("\"'; />", name) - name);
  return encoding == "utf-8" ? bytes : decode_text(bytes, encoding);
}

class Collector {
 public:
  Collector(const CollectRequest& request, const Monitor& monitor, std::function<void(double)> on_progress)
      : folder_(request.folder),
        notes_(folder_ / ".collecting"),
        caption_(tidy_text(request.caption)),
        client_(request.pause, monitor.stop, std::move(on_progress)) {
    write_file(notes_ / "README", "What Isogloss has collected here, so that it need not fetch it again.\n");
    for (const auto& entry : std::filesystem::directory_iterator(folder_))
      stems_.insert(fold_case(entry.path().stem().string()));
  }

  std::optional<Collected> find_collected(const std::string& url, const std::string& name) const {
    if (!std::filesystem::exists(note_on(url, name))) return std::nullopt;
    try {
      const auto item = nlohmann::json::parse(read_file(note_on(url, name))).get<Collected>();
      std::error_code gone;
      return std::filesystem::file_size(folder_ / item.file, gone) == item.bytes ? std::optional(item) : std::nullopt;
    } catch (const nlohmann::json::exception&) {
      return std::nullopt;
    }
  }

  Collected fetch(const std::string& url, const std::string& name) {
    auto address = web_address(url);
    if (!address) throw RowFailure(phrase("It is not an http or https address."));
    Collected item;
    Download download = client_.download(*address, part_of(*address));
    if (is_web_page(download)) {
      address = follow_page(part_of(*address), download, name, item);
      download = client_.download(*address, part_of(*address));
    }
    const Path part = part_of(*address);
    try {
      if (is_web_page(download)) throw RowFailure(phrase("The page's audio link leads to another page."));
      blaming_row(phrase("What arrived is not audio"), [&] { return open_decoder(part); });
    } catch (const RowFailure&) {
      std::filesystem::remove(part);
      throw;
    }
    item.audio_url = address->url;
    item.file = unused_name(name, address->url, download);
    item.bytes = std::filesystem::file_size(part);
    std::filesystem::rename(part, folder_ / item.file);
    write_file(note_on(url, name), nlohmann::json(item).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    return item;
  }

  std::size_t pages_with_choice() const { return pages_with_choice_; }

 private:
  Path note_on(const std::string& url, const std::string& name) const {
    return notes_ / (hash_bytes(fmt::format("{}\n{}\n{}", url, name, caption_)) + ".json");
  }
  Path part_of(const WebAddress& address) const { return notes_ / (hash_bytes(address.url) + ".part"); }

  WebAddress follow_page(const Path& part, const Download& download, const std::string& name, Collected& item) {
    const Path file = notes_ / "page.html";
    std::filesystem::rename(part, file);
    const CataloguePage page = blaming_row(phrase("The page cannot be read"), [&] {
      return read_catalogue_page(web_page_text(file, download), {.caption = caption_, .id = name});
    });
    if (page.audio_count == 0) throw RowFailure(phrase("The page has no audio link."));
    if (page.audio_link.empty()) throw RowFailure(phrase("The page has no audio with the caption “{}”.", caption_));
    if (caption_.empty() && page.audio_count > 1) ++pages_with_choice_;
    item.description = page.description;
    const auto base = page.base.empty() ? std::nullopt : web_address(page.base, download.url);
    const auto audio = web_address(page.audio_link, base ? base->url : download.url);
    if (!audio) throw RowFailure(phrase("The page's audio link is not an http or https address."));
    return *audio;
  }

  std::string unused_name(const std::string& name, const std::string& url, const Download& download) {
    std::string extension = audio_extension_for(url);
    if (extension.empty()) extension = audio_extension_for(download.url, download.content_type);
    if (extension.empty()) extension = ".wav";  // Any that imports will do, as decoding goes by content.
    std::string wanted = name.empty() ? percent_decoded(file_in_address(url)) : name;
    if (has_audio_extension(wanted)) wanted.erase(wanted.rfind('.'));
    const std::string safe = safe_file_stem(wanted);
    std::string stem = safe;
    for (int copy = 2; !stems_.insert(fold_case(stem)).second; ++copy) stem = fmt::format("{} {}", safe, copy);
    return stem + extension;
  }

  Path folder_;
  Path notes_;
  std::string caption_;
  PoliteClient client_;
  /// Without letter case, which some disks ignore.
  std::set<std::string> stems_;
  std::size_t pages_with_choice_ = 0;
};

std::size_t collect_column(const Table& table, const std::string& name, const Path& file) {
  if (const auto column = table.find_column(name)) return *column;
  throw Error(phrase("{} has no column {}. It has {}.", file.string(),
                     name.empty() ? "of http or https addresses" : "“" + name + "”", list_in_words(table.columns, 30)));
}

Sheet collected_heading(const Table& table) {
  Sheet sheet(1);
  sheet[0].assign(table.columns.begin(), table.columns.end());
  for (std::string added : {"file", "audio url", "description"}) {
    while (table.find_column(added)) added.insert(0, "collected ");
    sheet[0].emplace_back(added);
  }
  return sheet;
}

std::vector<SheetCell> collected_row(const TableRow& row, const Collected& item) {
  std::vector<SheetCell> cells;
  cells.reserve(row.cells.size() + 3);
  for (const std::string& cell : row.cells) {
    // As text, a western longitude would be guarded like a formula.
    const auto negative = cell.starts_with('-') ? parse_number(cell) : std::nullopt;
    cells.push_back(negative ? SheetCell(*negative) : SheetCell(cell));
  }
  cells.insert(cells.end(), {item.file, item.audio_url, item.description});
  return cells;
}

}  // namespace

CollectColumns propose_collect_columns(const Table& table, bool wants_pages) {
  CollectColumns columns;
  std::pair<std::size_t, std::size_t> best;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    std::pair<std::size_t, std::size_t> wanted_and_all;
    for (const TableRow& row : table.rows) {
      if (!web_address(row.cells[column])) continue;
      ++wanted_and_all.second;
      if (audio_extension_for(row.cells[column]).empty() == wants_pages) ++wanted_and_all.first;
    }
    if (wanted_and_all > best) std::tie(best, columns.url) = std::tie(wanted_and_all, table.columns[column]);
  }
  for (const char* name :
       {"file", "filename", "file name", "id", "identifier", "name", "recording", "informant", "speaker"}) {
    const auto column = table.find_column(name);
    if (!column || table.columns[*column] == columns.url) continue;
    columns.name = table.columns[*column];
    break;
  }
  return columns;
}

std::string safe_file_stem(std::string_view name) {
  constexpr std::size_t kMostBytes = 120;
  std::string stem = tidy_text(name);
  const auto is_unsafe = [](char letter) {
    return static_cast<unsigned char>(letter) < ' ' ||
           std::string_view("/\\:*?\"<>|\x7F").find(letter) != std::string_view::npos;
  };
  std::ranges::replace_if(stem, is_unsafe, '_');
  stem.erase(0, stem.find_first_not_of(" ._-=+@~"));
  std::size_t end = std::min(stem.size(), kMostBytes);
  while ((stem[end] & 0xC0) == 0x80) --end;  // Not within a letter.
  stem.resize(end);
  stem.erase(stem.find_last_not_of(" .") + 1);
  // Windows keeps these for devices.
  const std::string word = fold_case(stem.substr(0, stem.find('.')));
  const bool is_device =
      word == "con" || word == "prn" || word == "aux" || word == "nul" ||
      (word.size() == 4 && (word.starts_with("com") || word.starts_with("lpt")) && parse_number(word.substr(3)));
  return stem.empty() || is_device ? tidy_text("recording " + stem) : stem;
}

std::string summarise(const CollectReport& report) {
  std::string text = phrase("Downloaded {}.", count_of(report.downloaded, "recording"));
  if (report.already_there > 0) text += phrase(" Already there: {}.", report.already_there);
  if (report.without_address > 0) text += phrase(" Rows without an address: {}.", report.without_address);
  if (!report.failures.empty()) text += phrase(" {} failed.", count_of(report.failures.size(), "row"));
  return text;
}

CollectReport collect(const CollectRequest& request, const Monitor& monitor) {
  const Table table = read_table(request.table, request.encoding);
  CollectReport report{.columns = propose_collect_columns(table, !request.caption.empty())};
  if (!request.columns.url.empty()) report.columns.url = request.columns.url;
  if (!request.columns.name.empty()) report.columns.name = request.columns.name;
  const std::size_t urls = collect_column(table, report.columns.url, request.table);
  const std::size_t names =
      report.columns.name.empty() ? urls : collect_column(table, report.columns.name, request.table);

  std::size_t done = 0;
  const auto show = [&](double share) {
    if (monitor.on_progress)
      monitor.on_progress("Collecting", (static_cast<double>(done) + share) / static_cast<double>(table.rows.size()));
  };
  Collector collector(request, monitor, show);
  Sheet sheet = collected_heading(table);
  for (; done < table.rows.size(); ++done) {
    monitor.check();
    show(0);
    const TableRow& row = table.rows[done];
    const std::string& url = row.cells[urls];
    const std::string name = names == urls ? "" : row.cells[names];
    if (url.empty()) {
      ++report.without_address;
      continue;
    }
    try {
      const std::optional<Collected> earlier = collector.find_collected(url, name);
      const Collected item = earlier ? *earlier : collector.fetch(url, name);
      sheet.push_back(collected_row(row, item));
      report.files.push_back(request.folder / item.file);
      ++(earlier ? report.already_there : report.downloaded);
    } catch (const HttpError& failure) {
      report.failures.push_back({row.number, url, failure.what()});
    } catch (const RowFailure& failure) {
      report.failures.push_back({row.number, url, failure.what()});
    }
  }
  if (collector.pages_with_choice() > 0) {
    monitor.warn(phrase("The first of several recordings was taken from {}. Give a caption to choose another.",
                        count_of(collector.pages_with_choice(), "page")));
  }
  if (report.files.empty()) return report;
  report.table = request.folder / (request.table.stem().string() + "-collected.csv");
  write_file(report.table, to_csv(sheet));
  return report;
}

}  // namespace isogloss
