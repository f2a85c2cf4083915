#include "core/jobs/column_roles.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "core/audio/decoder.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/jobs/known_layouts.h"

namespace isogloss {
namespace {

/// Squeezed, and in order of preference.
using Headings = std::vector<std::string>;

std::string squeezed(const std::string& heading) {
  std::string name = fold_case(heading);
  std::erase_if(name, [](char letter) { return std::string_view(" _-.#").find(letter) != std::string_view::npos; });
  return name;
}

bool is_among(const Headings& headings, const std::string& heading) {
  return std::ranges::find(headings, squeezed(heading)) != headings.end();
}

const Headings kFileHeadings{"file",     "filename", "audiofile", "audio",     "soundfile", "path",
                             "filepath", "wav",      "clip",      "recording", "name"};

Headings headings_for(FieldRole role) {
  switch (role) {
    case FieldRole::Place:
      return {"place",     "birthplace", "placeofbirth", "bornin",  "hometown", "location",
              "community", "town",       "city",         "village", "locality"};
    case FieldRole::State:
      return {"state", "province"};
    case FieldRole::Country:
      return {"country"};
    case FieldRole::Latitude:
      return {"latitude", "lat"};
    case FieldRole::Longitude:
      return {"longitude", "lon", "long", "lng"};
    case FieldRole::Speaker:
      break;
  }
  Headings headings;
  for (const std::string name : {"speaker", "spk", "spkr", "client", "account", "informant", "participant", "singer",
                                 "talker", "interviewee", "reader", "subject"}) {
    for (const char* ending : {"id", "", "code", "no", "number", "name"}) headings.push_back(name + ending);
  }
  return headings;
}

std::vector<std::string_view> cells_in(const Table& table, std::size_t column) {
  std::vector<std::string_view> cells(table.rows.size());
  std::ranges::transform(table.rows, cells.begin(),
                         [&](const TableRow& row) -> std::string_view { return row.cells[column]; });
  return cells;
}

/// Of the first few that are filled.
bool most_cells_are(const Table& table, std::size_t column, const std::function<bool(const std::string&)>& fits) {
  std::size_t filled = 0;
  std::size_t fitting = 0;
  for (auto row = table.rows.begin(); row != table.rows.end() && filled < 100; ++row) {
    if (row->cells[column].empty()) continue;
    ++filled;
    fitting += fits(row->cells[column]) ? 1 : 0;
  }
  return 2 * fitting > filled;
}

bool tells_rows_apart(const Table& table, std::size_t column) {
  const auto cells = cells_in(table, column);
  return 10 * std::unordered_set(cells.begin(), cells.end()).size() >= 9 * cells.size();
}

/// Whether each row may be about a person, and so about several recordings.
bool lists_speakers(const Table& table, std::size_t column) {
  const std::string& heading = table.columns[column];
  return (squeezed(heading) == "id" || is_among(headings_for(FieldRole::Speaker), heading)) &&
         tells_rows_apart(table, column);
}

/// How much a column looks like names of audio that is not there yet.
int file_likeness(const Table& table, std::size_t column) {
  if (most_cells_are(table, column, [](const std::string& cell) { return cell.starts_with("http"); })) return 0;
  if (most_cells_are(table, column, [](const std::string& cell) { return has_audio_extension(cell); })) return 5;
  if (is_among(kFileHeadings, table.columns[column])) return 4;
  if (lists_speakers(table, column)) return 3;
  return tells_rows_apart(table, column) ? 2 : 1;
}

std::size_t likeliest_file_column(const Table& table, const RecordingIndex& index) {
  std::size_t best = 0;
  std::tuple<std::size_t, int, std::size_t> most;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const auto cells = cells_in(table, column);
    std::unordered_set<const Recording*> named;
    std::size_t length = 0;  // Of two that name as many, "7.wav" is likelier than a serial number "7".
    for (const std::string_view cell : std::unordered_set(cells.begin(), cells.end())) {
      const auto found = index.find(cell);
      if (!found.empty() && named.insert(found.front()).second) length += cell.size();
    }
    std::size_t count = named.size();
    // A row that names a speaker is weaker evidence than one that names a file.
    if (lists_speakers(table, column)) {
      const auto rows = std::ranges::count_if(index.match(cells, true),
                                              [](const RowMatch& match) { return !match.recordings.empty(); });
      count = std::max(count, (static_cast<std::size_t>(rows) + 1) / 2);
    }
    const std::tuple merit(count, file_likeness(table, column), length);
    if (merit <= most) continue;
    most = merit;
    best = column;
  }
  return best;
}

bool suits_role(const Table& table, std::size_t column, FieldRole role) {
  const auto is_degrees = [](const std::string& cell) { return std::abs(parse_number(cell).value_or(999)) <= 180; };
  if (role == FieldRole::Latitude || role == FieldRole::Longitude) return most_cells_are(table, column, is_degrees);
  if (role == FieldRole::Speaker) return most_cells_are(table, column, [](const std::string&) { return true; });
  return most_cells_are(table, column, [](const std::string& cell) { return !parse_number(cell); });
}

}  // namespace

FileColumn match_rows(const Table& table, const Corpus& corpus, std::optional<std::size_t> column) {
  const RecordingIndex index(corpus);
  if (!column) column = likeliest_file_column(table, index);
  const std::string& heading = table.columns[*column];
  if (has_audio_extension(heading) || (!is_among(kFileHeadings, heading) && !index.find(heading).empty())) {
    throw Error(fmt::format("its first row holds the recording “{}”, not headings. Add a row that names the columns.",
                            heading));
  }
  return {*column, index.match(cells_in(table, *column), lists_speakers(table, *column))};
}

std::map<FieldRole, std::size_t> detect_roles(const Table& table, const FileColumn& file) {
  Headings columns(table.columns.size());
  std::ranges::transform(table.columns, columns.begin(), squeezed);
  std::map<FieldRole, std::size_t> roles;
  for (const FieldRole role : kFieldRoles) {
    for (const std::string& heading : headings_for(role)) {
      const auto column = static_cast<std::size_t>(std::ranges::find(columns, heading) - columns.begin());
      if (column < columns.size() && suits_role(table, column, role)) roles.emplace(role, column);
    }
  }
  // A bare "ID" may number the recordings. It is the speaker in the tables of DARE, TIMIT and VCTK, and wherever
  // one row serves several recordings.
  if (const auto id = table.find_column("id")) {
    const bool serves_several = *id == file.column && std::ranges::any_of(file.matches, [](const RowMatch& match) {
      return match.recordings.size() > 1;
    });
    const bool is_known = most_cells_are(table, *id, is_dare_informant) ||
                          (*id == file.column && (table.find_column("RecDate") || table.find_column("ACCENTS")));
    if (serves_several || is_known) roles.emplace(FieldRole::Speaker, *id);
  }
  if (roles.contains(FieldRole::Latitude) != roles.contains(FieldRole::Longitude)) {
    roles.erase(FieldRole::Latitude);
    roles.erase(FieldRole::Longitude);
  }
  return roles;
}

}  // namespace isogloss
