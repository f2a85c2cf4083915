#include "core/geo/gazetteer.h"

#include <unicode/locid.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/geo/place_text.h"
#include "core/geo/shipped_data.h"

namespace isogloss {
namespace {

// GeoNames gives no population for a third of the towns, some large cities among them.
constexpr double kUnknownSize = 5000;
constexpr double kCitySize = 500'000;

/// Below the header.
void for_each_row(std::string_view table, const auto& take) {
  const std::vector<std::string_view> lines = split_at(table, "\n");
  for (const std::string_view line : std::span(lines).subspan(1)) {
    if (!line.empty()) take(split_at(line, "\t"));
  }
}

double number_or(std::string_view text, double otherwise = 0) {
  std::from_chars(text.data(), text.data() + text.size(), otherwise);
  return otherwise;
}

icu::Locale locale_of_country(std::string_view code) { return {"und", std::string(code).c_str()}; }

std::string country_name(std::string_view code, const icu::Locale& language) {
  icu::UnicodeString name;
  std::string text;
  return locale_of_country(code).getDisplayCountry(language, name).toUTF8String(text);
}

/// Near enough for choosing the nearest, and quick.
double flat_distance_squared(GeoPoint centre, double east_scale, GeoPoint point) {
  const double across = std::abs(point.longitude - centre.longitude);
  const double east = std::min(across, 360 - across) * east_scale;
  return east * east + (point.latitude - centre.latitude) * (point.latitude - centre.latitude);
}

}  // namespace

bool Place::contains(const Place& other) const {
  if (radius_km > 0)
    return !other.is_area() && other.parent == parent && distance_km(position, other.position) <= radius_km;
  return other.parent != nullptr && (other.parent == this || contains(*other.parent));
}

std::string Place::full_name() const {
  return std::string(name) + (parent == nullptr ? "" : ", " + parent->full_name());
}

const Gazetteer& Gazetteer::shipped() {
  static const Gazetteer gazetteer;
  return gazetteer;
}

Gazetteer::Gazetteer() : town_table_(shipped_towns()) {
  for_each_row(town_table_, [this](const auto& cells) { add_town(cells); });
  for (auto& [code, country] : countries_) place_in_middle(country);
  for (auto& [key, state] : states_) place_in_middle(state);
  for_each_row(shipped_other_names(), [this](const auto& cells) { add_other_names(cells); });
  std::ranges::stable_sort(entries_, {}, &Entry::key_hash);
}

void Gazetteer::add_town(std::span<const std::string_view> cells) {
  const std::string_view name = cells[0];
  Place& country = country_of(cells[1]);
  Place& state = cells[3].empty() ? country : state_of(country, cells[3], cells[2]);
  const Place& town =
      towns_.emplace_back(Place{.name = name,
                                .parent = &state,
                                .position = {number_or(cells[4]), number_or(cells[5])},
                                .size = number_or(cells[6], name == state.name ? kCitySize : kUnknownSize)});
  for (Place* area : {&country, &state}) {
    area->size += town.size;
    towns_in_[area].push_back(&town);
    if (&state == &country) break;
  }
  add_name(place_key(name), town);
  // "Halle (Saale)" is also Halle, and "Biel/Bienne" is either.
  const std::string_view main_name = name.substr(0, name.find(" ("));
  if (main_name == name && name.find('/') == std::string_view::npos) return;
  for (const std::string_view piece : split_at(main_name, "/")) add_name(place_key(piece), town);
}

Place& Gazetteer::country_of(std::string_view code) {
  const auto [found, is_new] = countries_.try_emplace(code);
  Place& country = found->second;
  if (!is_new) return country;
  country = {.name = country_names_.emplace_back(country_name(code, icu::Locale::getEnglish())),
             .precision = PlacePrecision::Country,
             .code = code};
  add_name(place_key(country.name), country);
  add_name(place_key(code), country, true);
  add_name(place_key(locale_of_country(code).getISO3Country()), country, true);
  add_foreign_names(country);
  return country;
}

void Gazetteer::add_foreign_names(const Place& country) {
  icu::Locale own = locale_of_country(country.code);
  UErrorCode status = U_ZERO_ERROR;
  own.addLikelySubtags(status);
  for (const char* language : {own.getLanguage(), "es", "fr", "de", "pt"})
    add_name(place_key(country_name(country.code, language)), country, true);
}

Place& Gazetteer::state_of(Place& country, std::string_view name, std::string_view code) {
  const auto [found, is_new] = states_.try_emplace({&country, name});
  Place& state = found->second;
  if (!is_new) return state;
  state = {.name = name, .precision = PlacePrecision::State, .parent = &country};
  add_name(place_key(name), state);
  add_name(bare_area_key(place_words(name)), state, true);
  if (country.code == "US") add_name(place_key(code), state, true);
  return state;
}

void Gazetteer::add_other_names(std::span<const std::string_view> cells) {
  const std::string_view kind = cells[0];
  const std::string_view name = cells[3];
  Place* place = &countries_.at(cells[1]);
  if (kind != "country") place = &states_.at({place, cells[2]});
  if (kind == "town") {
    const auto town = std::ranges::find(towns_in(*place), name, &Place::name);
    if (town == towns_in(*place).end()) throw Error(phrase("The list of towns lacks {}.", std::string(name)));
    place = const_cast<Place*>(*town);
    place->size = std::max(place->size, kCitySize);
  } else if (kind == "county") {
    const Place* state = std::exchange(place, &states_[{place, name}]);
    *place = {name,      PlacePrecision::State, state, {number_or(cells[5]), number_or(cells[6])},
              kCitySize, number_or(cells[7])};
    std::ranges::copy_if(towns_in(*state), std::back_inserter(towns_in_[place]),
                         [place](const Place* town) { return place->contains(*town); });
    add_name(place_key(name), *place);
  }
  for (const std::string_view other : split_at(cells[4], "|")) {
    const std::string key = place_key(other);
    add_name(key, *place, kind == "state" && key.size() <= 4);
  }
}

void Gazetteer::add_name(const std::string& key, const Place& place, bool is_weak) {
  if (key.empty()) return;
  entries_.push_back({std::hash<std::string_view>()(key), {&place, is_weak}});
  if (place.is_area() && !is_weak) area_keys_.emplace_back(key, &place);
}

void Gazetteer::place_in_middle(Place& area) const {
  const std::vector<const Place*>& towns = towns_in(area);
  std::vector<GeoPoint> points(towns.size());
  std::ranges::transform(towns, points.begin(), &Place::position);
  const GeoPoint mean = mean_point(points);
  const double east_scale = std::cos(mean.latitude * kRadiansPerDegree);
  area.position =
      std::ranges::min(points, {}, [&](GeoPoint point) { return flat_distance_squared(mean, east_scale, point); });
}

std::vector<PlaceName> Gazetteer::find(std::string_view key) const {
  std::vector<PlaceName> names;
  const std::size_t hash = std::hash<std::string_view>()(key);
  for (const auto& [key_hash, name] : std::ranges::equal_range(entries_, hash, {}, &Entry::key_hash)) {
    const auto known = std::ranges::find(names, name.place, &PlaceName::place);
    if (known == names.end()) {
      names.push_back(name);
    } else {
      known->is_weak = known->is_weak && name.is_weak;
    }
  }
  return names;
}

std::vector<PlaceName> Gazetteer::find_misspelt_area(std::string_view key) const {
  if (key.size() < 5) return {};
  std::size_t fewest = key.size() < 10 ? 1 : 2;
  std::vector<PlaceName> names;
  for (const auto& [known, area] : area_keys_) {
    if (known[0] != key[0] || std::abs(std::ssize(known) - std::ssize(key)) > 2) continue;
    const std::size_t edits = edit_distance(known, key);
    if (edits < fewest) names.clear();
    fewest = std::min(fewest, edits);
    if (edits == fewest) names.push_back({area});
  }
  return names;
}

const Place& Gazetteer::nearest_town(GeoPoint point) const {
  const double east_scale = std::cos(point.latitude * kRadiansPerDegree);
  return *std::ranges::min_element(
      towns_, {}, [&](const Place& town) { return flat_distance_squared(point, east_scale, town.position); });
}

}  // namespace isogloss
