#include "core/jobs/places.h"

#include <algorithm>
#include <unordered_map>

#include "core/base/phrase.h"
#include "core/formats/table.h"
#include "core/geo/place_text.h"
#include "core/project/geography_store.h"

namespace isogloss {
namespace {

std::optional<std::size_t> first_column_named(const Table& table, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (const auto column = table.find_column(name)) return column;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Origin> origins_of(const Corpus& corpus) {
  std::vector<Origin> origins;
  for (const Recording& recording : corpus.recordings) {
    const auto value = [&](std::optional<FieldId> field) { return field ? recording.value(*field) : std::string(); };
    Origin origin{recording.id, corpus.speaker_of(recording), value(corpus.latitude_field)};
    if (!origin.text.empty()) origin.text += "; " + value(corpus.longitude_field);
    // Tables often have 0, 0 for "not known".
    if (parse_coordinates(origin.text).value_or(GeoPoint()) == GeoPoint()) {
      origin.text = corpus.place_of(recording);
      if (!value(corpus.state_field).empty()) origin.last_part = PlacePrecision::State;
      if (!value(corpus.country_field).empty()) origin.last_part = PlacePrecision::Country;
    }
    if (!origin.text.empty()) origins.push_back(std::move(origin));
  }
  return origins;
}

std::vector<GeoPoint> Placements::positions() const {
  std::vector<GeoPoint> points(speakers.size());
  std::ranges::transform(speakers, points.begin(),
                         [this](const auto& speaker) { return location_of(speaker).position; });
  return points;
}

Placements place_speakers(std::span<const Origin> origins, const OwnPlaces& own, const Monitor& monitor) {
  Locator locator(own);
  Placements placed;
  std::unordered_map<std::string_view, std::size_t> places;
  std::map<std::pair<std::size_t, std::string_view>, std::size_t> speakers;
  for (const auto& [recording, name, text, last_part] : origins) {
    monitor.check();
    const auto [known_place, is_new_place] = places.try_emplace(text, placed.places.size());
    if (is_new_place) placed.places.push_back({text, locator.locate(text, last_part)});
    CorpusPlace& place = placed.places[known_place->second];
    const auto [speaker, is_new_speaker] = speakers.try_emplace({known_place->second, name}, placed.speakers.size());
    place.speakers += is_new_speaker ? 1 : 0;
    if (!place.location.is_found()) continue;
    if (is_new_speaker) placed.speakers.push_back({name, known_place->second});
    placed.speakers[speaker->second].recordings.push_back(recording);
  }
  return placed;
}

Placements require_placements(const Project& project, const Corpus& corpus) {
  Placements placements = place_speakers(origins_of(corpus), load_own_places(project));
  if (placements.speakers.empty())
    throw Error(phrase("No speaker has a known place. Import a table with --place-column, or with coordinates."));
  return placements;
}

std::vector<OwnTown> read_gazetteer(const Path& file) {
  const Table table = read_table(file);
  const auto name = first_column_named(table, {"name", "place", "town", "community", "city", "locality", "location"});
  const auto latitude = first_column_named(table, {"latitude", "lat", "y"});
  const auto longitude = first_column_named(table, {"longitude", "lon", "long", "lng", "x"});
  const std::array areas{first_column_named(table, {"state", "province", "admin1"}), table.find_column("country")};
  if (!name || !latitude || !longitude)
    throw Error(phrase("{} is no gazetteer: it needs columns named name, latitude and longitude.", file.string()));
  std::vector<OwnTown> towns;
  for (const auto& [number, cells] : table.rows) {
    if (cells[*name].empty() || (cells[*latitude].empty() && cells[*longitude].empty())) continue;
    const auto position = parse_coordinates(cells[*latitude] + ";" + cells[*longitude]);
    if (!position) {
      throw Error(phrase("In row {} of {}, “{}” and “{}” are not a latitude and a longitude in degrees.", number,
                         file.string(), cells[*latitude], cells[*longitude]));
    }
    // The name may hold its own areas: "Ewell, Maryland".
    std::vector<std::string> parts = place_parts(cells[*name]);
    if (parts.empty()) continue;
    OwnTown& town = towns.emplace_back(OwnTown{.name = parts.front(), .position = *position});
    for (const auto column : areas) parts.push_back(column ? cells[*column] : "");
    for (const std::string& part : std::span(parts).subspan(1)) town.area += part.empty() ? "" : part + ", ";
  }
  return towns;
}

}  // namespace isogloss
