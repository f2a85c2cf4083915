#include "core/geo/locator.h"

#include <algorithm>
#include <functional>

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/geo/outlines.h"
#include "core/geo/place_text.h"

namespace isogloss {
namespace {

constexpr std::size_t kLongestPlace = 300;
constexpr double kDominance = 10;
constexpr double kSameTownKm = 10;
constexpr double kSuburbKm = 40;
constexpr double kOwnTownSize = 1e12;

/// One part of the text, and all that it could name.
struct Part {
  std::string text;
  std::vector<PlaceName> names;
};

/// The whole text taken to mean the place that one part names.
struct Reading {
  const Place* place = nullptr;
  std::size_t part = 0;
};

using NameFinder = std::function<std::vector<PlaceName>(const std::string& key)>;

bool is_city(const Place& place) { return !place.is_area() && place.size > 100'000; }
bool is_us_state(const Place& place) {
  return place.precision == PlacePrecision::State && place.country().code == "US";
}

/// In these countries, a name that a town shares with a state or county mostly means the area.
bool is_often_named(const Place& area) {
  const std::string_view country = area.country().code;
  return country == "US" || country == "CA" || country == "AU" || country == "GB";
}

bool any_place(const Part& part, const auto& test) {
  return std::ranges::any_of(part.names, [&](const PlaceName& name) { return test(*name.place); });
}

/// Narrows `items` to those that pass, unless none does.
bool prefer(auto& items, const auto& test) {
  if (std::ranges::none_of(items, test)) return false;
  std::erase_if(items, std::not_fn(test));
  return true;
}

std::vector<PlaceName> areas_named(const std::string& key) {
  std::vector<PlaceName> names = Gazetteer::shipped().find(key);
  std::erase_if(names, [](const PlaceName& name) { return !name.place->is_area(); });
  return names;
}

/// Oldtown and Old Town, Maryland are 170 km apart, though La Grange is LaGrange. Elsewhere, spacing is mostly a matter
/// of transcription.
bool is_other_compound(const Place& town, std::span<const std::string> words) {
  if (town.is_area() || town.country().code != "US") return false;
  const std::vector<std::string> own = place_words(town.name);
  if (own.size() == words.size() || place_key(own) != place_key(words)) return false;
  const auto is_particle = [](const std::string& word) { return word.size() <= 2 || word == "van" || word == "des"; };
  return std::ranges::none_of(own, is_particle) && std::ranges::none_of(words, is_particle);
}

std::vector<PlaceName> places_named(std::span<const std::string> words, const NameFinder& find) {
  std::vector<PlaceName> names = find(place_key(words));
  std::erase_if(names, [&](const PlaceName& name) { return is_other_compound(*name.place, words); });
  return names;
}

/// Reads words with no commas, as "Austin Texas USA" or "southern England", as a place and the areas around it.
std::vector<Part> split_words(std::span<const std::string> words, const NameFinder& find) {
  if (auto names = places_named(words, find); !names.empty()) return {{place_key(words), std::move(names)}};
  std::vector<Part> area_alone;
  for (std::size_t cut = std::max<std::size_t>(words.size(), 6) - 5; cut < words.size(); ++cut) {
    Part area{place_key(words.subspan(cut)), areas_named(place_key(words.subspan(cut)))};
    if (area.names.empty()) continue;
    std::vector<Part> parts = split_words(words.first(cut), find);
    const auto is_inside = [&](const PlaceName& name) {
      return any_place(area, [&](const Place& outer) { return outer.contains(*name.place); });
    };
    if (!parts.empty() && prefer(parts.back().names, is_inside)) {
      parts.push_back(std::move(area));
      return parts;
    }
    // With nothing in it to vouch for it, only a well-known area counts: "New Hope" is not in a state called Hope.
    const auto is_well_known = [&](const PlaceName& name) {
      const Place& place = *name.place;
      if (name.is_weak) return is_us_state(place) && cut + 1 == words.size();
      return place.parent == nullptr || is_often_named(place);
    };
    if (area_alone.empty() && prefer(area.names, is_well_known)) area_alone = {{place_key(words.first(cut))}, area};
  }
  return area_alone;
}

std::vector<Part> read_part(const std::string& text, bool is_first, const NameFinder& find) {
  constexpr std::size_t kMostWords = 8;
  const std::vector<std::string> words = place_words(text);
  Part part{text, places_named(words, find)};
  if (part.names.empty()) part.names = areas_named(bare_area_key(words));
  if (part.names.empty() && words.size() > 1 && words.back() == "city") {
    // Only a city that names its province: Jilin City is Jilin, but Dodge City is not Dodge.
    part.names = find(place_key(std::span(words).first(words.size() - 1)));
    std::erase_if(part.names, [](const PlaceName& name) {
      return name.place->is_area() || name.place->name != name.place->parent->name;
    });
  }
  if (part.names.empty() && words.size() <= kMostWords) {
    if (auto parts = split_words(words, find); !parts.empty()) return parts;
  }
  if (part.names.empty() && !is_first) part.names = Gazetteer::shipped().find_misspelt_area(place_key(words));
  return {part};
}

std::vector<Part> read_parts(const std::string& text, PlacePrecision last_part, const NameFinder& find) {
  constexpr std::array kMissing{"na", "nan", "none", "null", "unknown", "other", "missing"};
  const auto is_missing = [&](const std::string& part) {
    return std::ranges::find(kMissing, place_key(part)) != kMissing.end();
  };
  if (text.size() > kLongestPlace || (is_missing(text) && last_part != PlacePrecision::Country)) return {};
  std::vector<Part> parts;
  for (const std::string& piece : place_parts(text)) {
    for (Part& part : read_part(piece, parts.empty(), find)) parts.push_back(std::move(part));
    // A town in a country is complete. What follows, such as a country of residence, must not move it.
    const auto holds_first = [&](const PlaceName& name) {
      return name.place->parent == nullptr && !name.is_weak &&
             any_place(parts.front(), [&](const Place& place) { return name.place->contains(place); });
    };
    if (parts.size() > 1 && std::ranges::any_of(parts.back().names, holds_first) &&
        !any_place(parts.back(), is_us_state))
      return parts;
  }
  const bool is_locale =
      parts.size() == 1 && parts[0].text.size() == 2 && text.find_first_of("_-") != std::string::npos;
  const PlacePrecision wanted = is_locale ? PlacePrecision::Country : last_part;
  if (!parts.empty())
    prefer(parts.back().names, [&](const PlaceName& name) { return name.place->precision == wanted; });
  return parts;
}

/// Whether the part names an area that is the reading, or is around it.
bool is_area_of(std::span<const Part> parts, std::size_t part, const Reading& reading) {
  if (part == reading.part) return reading.place->is_area();
  return any_place(parts[part], [&](const Place& area) { return area.contains(*reading.place); });
}

bool explains(std::span<const Part> parts, std::size_t part, const Reading& reading) {
  if (part == reading.part || is_area_of(parts, part, reading)) return true;
  const Place& place = *reading.place;
  const auto is_neighbour = [&](const Place& town) {
    return !town.is_area() && &town != &place && town.parent == place.parent &&
           distance_km(town.position, place.position) < kSuburbKm;
  };
  // The village of Florida, New York has an Eden near it, but that is not "Eden, Florida".
  const bool names_state = any_place(parts[part], is_us_state) || any_place(parts[reading.part], is_us_state);
  return !place.is_area() && !names_state && any_place(parts[part], is_neighbour);
}

/// The readings that agree with the areas named, from the last, and then explain the most parts.
std::vector<Reading> best_readings(std::span<const Part> parts) {
  std::vector<Reading> readings;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    for (const PlaceName& name : parts[part].names) readings.push_back({name.place, part});
  }
  if (readings.empty()) return {};
  for (std::size_t part = parts.size(); part-- > 0;) {
    if (std::ranges::any_of(readings, [&](const Reading& item) { return is_area_of(parts, part, item); }))
      prefer(readings, [&](const Reading& item) { return explains(parts, part, item); });
  }
  const auto explained = [&](const Reading& reading) {
    std::size_t count = 0;
    for (std::size_t part = 0; part < parts.size(); ++part) count += explains(parts, part, reading) ? 1U : 0U;
    return count;
  };
  const std::size_t most = explained(std::ranges::max(readings, {}, explained));
  prefer(readings, [&](const Reading& item) { return explained(item) == most; });
  if (most > 1) prefer(readings, [first = readings.front().part](const Reading& item) { return item.part == first; });
  return readings;
}

/// Whether, of two places of one name, this one goes without saying beside the other.
bool gives_way(const Reading& reading, const Reading& other) {
  const auto outer_wins = [](const Reading& outer) {
    return outer.part > 0 || outer.place->parent == nullptr || is_often_named(*outer.place);
  };
  if (reading.part != other.part) return false;
  if (other.place->contains(*reading.place)) return outer_wins(other);
  // Buenos Aires is not within the province of its name.
  const bool is_its_city =
      reading.place->parent == &other.place->country() && reading.place->is_area() && is_city(*other.place);
  return (is_its_city || reading.place->contains(*other.place)) && !outer_wins(reading);
}

/// The different places among the readings, largest first.
std::vector<Reading> distinct_readings(const std::vector<Reading>& readings) {
  std::vector<Reading> sorted = readings;
  std::ranges::stable_sort(sorted, std::greater(), [](const Reading& item) { return item.place->size; });
  std::vector<Reading> distinct;
  for (const Reading& reading : sorted) {
    const auto is_same = [&](const Reading& other) {
      return other.place == reading.place ||
             (!other.place->is_area() && !reading.place->is_area() &&
              distance_km(other.place->position, reading.place->position) < kSameTownKm);
    };
    if (std::ranges::none_of(distinct, is_same) &&
        std::ranges::none_of(readings, [&](const Reading& other) { return gives_way(reading, other); }))
      distinct.push_back(reading);
  }
  // Nobody who writes Maryland means the suburb in Australia.
  if (!distinct.empty() && distinct.front().place->is_area())
    prefer(distinct, [least = distinct.front().place->size / 100](const Reading& item) {
      return item.place->size >= least || item.place->is_area();
    });
  return distinct;
}

/// Those of the readings that nothing speaks against.
std::vector<Reading> rivals_among(std::vector<Reading> readings, std::span<const Part> parts) {
  // "Town, Georgia" and "Town, DE" are the American habit. A country's name means the country before any town.
  prefer(readings, [](const Reading& item) { return item.part > 0 && is_us_state(*item.place); });
  prefer(readings,
         [](const Reading& item) { return item.part > 0 && item.place->is_area() && is_often_named(*item.place); });
  const auto is_weak = [&](const Reading& item) {
    return std::ranges::find(parts[item.part].names, item.place, &PlaceName::place)->is_weak;
  };
  const auto is_named_country = [&](const Reading& item) { return item.place->parent == nullptr && !is_weak(item); };
  if (std::ranges::any_of(readings, is_named_country))
    prefer(readings, [&](const Reading& item) { return is_named_country(item) || is_us_state(*item.place); });
  // Granada is not Grenada in Spanish, nor Moscow the oblast.
  if (std::ranges::any_of(readings, [](const Reading& item) { return is_city(*item.place); }))
    prefer(readings, std::not_fn(is_weak));
  // An unknown area at the end may be there to point away from the largest.
  const double largest = readings.front().place->size;
  if (!parts.back().names.empty() || largest >= kOwnTownSize)
    prefer(readings, [&](const Reading& item) { return item.place->size * kDominance >= largest; });
  return readings;
}

/// The place itself if there is one, or else the smallest area that holds them all. Null if none does.
const Place* place_of_all(const std::vector<Reading>& rivals) {
  const Place* place = rivals.front().place;
  const auto is_held = [&](const Reading& item) { return item.place == place || place->contains(*item.place); };
  while (place != nullptr && !std::ranges::all_of(rivals, is_held)) place = place->parent;
  return place;
}

std::vector<GeoPoint> extent_of(const Place& area) {
  constexpr std::size_t kSamples = 60;
  const auto& towns = Gazetteer::shipped().towns_in(area);
  std::vector<GeoPoint> points(std::min(kSamples, towns.size()));
  for (std::size_t index = 0; index < points.size(); ++index)
    points[index] = towns[index * towns.size() / points.size()]->position;
  return points;
}

void add_near_spellings(const std::string& name, const Place& area, std::vector<NamedPoint>& alternatives) {
  const std::string key = place_key(name);
  for (const Place* town : Gazetteer::shipped().towns_in(area)) {
    if (std::tolower(static_cast<unsigned char>(town->name[0])) != key[0] ||
        std::abs(std::ssize(town->name) - std::ssize(key)) > 4)
      continue;
    if (edit_distance(place_key(town->name), key) <= key.size() / 4)
      alternatives.push_back({town->full_name(), town->position});
  }
}

/// Says which parts the chosen reading leaves unexplained.
void note_unexplained(std::span<const Part> parts, const Reading& chosen, Location& location) {
  std::vector<std::string> unexplained;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const bool repeats = any_place(parts[part], [&](const Place& place) { return &place == chosen.place; });
    if (repeats || explains(parts, part, chosen)) continue;
    unexplained.push_back("“" + parts[part].text + "”");
    if (part == 0 && chosen.place->is_area()) add_near_spellings(parts[0].text, *chosen.place, location.alternatives);
  }
  if (unexplained.empty()) return;
  location.doubt = phrase("{}{}{} {} not found there.", location.doubt, location.doubt.empty() ? "" : " ",
                          list_in_words(unexplained), unexplained.size() == 1 ? "was" : "were");
}

Location location_of(const Place& place) {
  return {.precision = place.precision,
          .position = place.position,
          .name = place.full_name(),
          .country = std::string(place.country().code),
          .extent = place.is_area() ? extent_of(place) : std::vector<GeoPoint>()};
}

}  // namespace

std::string precision_name(PlacePrecision precision) {
  return std::array{"exact", "town", "state", "country", "none"}.at(static_cast<std::size_t>(precision));
}

void Locator::move_within_outline(Location& country) {
  if (!countries_) countries_ = std::make_unique<RegionFinder>(country_outlines());
  std::map<std::size_t, std::vector<GeoPoint>> points_in;
  for (const GeoPoint point : country.extent) {
    if (const auto outline = countries_->find(point)) points_in[*outline].push_back(point);
  }
  const auto own = std::ranges::max_element(points_in, {}, [](const auto& item) { return item.second.size(); });
  if (own == points_in.end() || countries_->find(country.position) == own->first) return;
  country.position =
      std::ranges::min(own->second, {}, [&](GeoPoint point) { return distance_km(point, country.position); });
}

const Place& Locator::own_town(std::size_t index) {
  const auto [found, is_new] = own_towns_.try_emplace(index);
  if (!is_new) return found->second;
  const auto& [name, area, position] = own_.towns[index];
  const std::vector<Reading> areas = best_readings(read_parts(area, PlacePrecision::None, areas_named));
  const auto distance = [at = position](const Reading& item) { return distance_km(item.place->position, at); };
  const Place* parent = areas.empty() ? nullptr : std::ranges::min(areas, {}, distance).place;
  if (parent == nullptr || parent->precision == PlacePrecision::Country) {
    const Place& neighbour = Gazetteer::shipped().nearest_town(position);
    if (parent == nullptr || parent->contains(neighbour)) parent = neighbour.parent;
  }
  return found->second = {.name = name, .parent = parent, .position = position, .size = kOwnTownSize};
}

std::vector<PlaceName> Locator::find(const std::string& key) {
  while (own_keys_.size() < own_.towns.size())
    own_keys_.emplace(place_key(own_.towns[own_keys_.size()].name), own_keys_.size());
  std::vector<PlaceName> names = Gazetteer::shipped().find(key);
  for (auto [own, end] = own_keys_.equal_range(key); own != end; ++own) names.push_back({&own_town(own->second)});
  return names;
}

Location Locator::locate(const std::string& text, PlacePrecision last_part) {
  constexpr std::size_t kMostAlternatives = 30;
  if (const auto pin = own_.pins.find(text); pin != own_.pins.end()) return {PlacePrecision::Exact, pin->second};
  if (const auto point = parse_coordinates(text)) return {PlacePrecision::Exact, *point};
  const std::vector<Part> parts = read_parts(text, last_part, [this](const std::string& key) { return find(key); });
  const std::vector<Reading> readings = distinct_readings(best_readings(parts));
  if (readings.empty()) return {.doubt = phrase("No such place is known.")};

  const std::vector<Reading> rivals = rivals_among(readings, parts);
  const Place* place = place_of_all(rivals);
  Location location = place == nullptr ? Location() : location_of(*place);
  if (location.precision == PlacePrecision::Country) move_within_outline(location);
  for (const Reading& other : readings) {
    if (other.place != place && location.alternatives.size() < kMostAlternatives)
      location.alternatives.push_back({other.place->full_name(), other.place->position});
  }
  if (rivals.size() > 1) {
    location.doubt = phrase("It could be any of {} places.", readings.size());
  } else if (readings.size() > 1) {
    location.doubt = phrase("Taken as the likeliest of {} places.", readings.size());
  }
  note_unexplained(parts, rivals.front(), location);
  return location;
}

}  // namespace isogloss
