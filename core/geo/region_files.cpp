#include "core/geo/region_files.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <algorithm>
#include <regex>
#include <sstream>

#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/geo/place_text.h"

namespace isogloss {
namespace {

using GeoJson = nlohmann::ordered_json;

constexpr int kDeepestNesting = 100;

GeoPoint checked_corner(double longitude, double latitude) {
  if (std::abs(latitude) <= 90.001 && std::abs(longitude) <= 540) return {std::clamp(latitude, -90.0, 90.0), longitude};
  throw Error(
      phrase("the corner {}, {} is not a longitude and a latitude. Export the file again in WGS 84 (EPSG:4326).",
             longitude, latitude));
}

Ring opened(Ring ring) {
  if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
  return ring;
}

/// Closed, with an outer ring anticlockwise and a hole clockwise, as both formats ask.
Ring closed(Ring ring, bool is_outer) {
  ring.push_back(ring.front());
  double area = 0;
  for (std::size_t index = 1; index < ring.size(); ++index)
    area += ring[index - 1].longitude * ring[index].latitude - ring[index].longitude * ring[index - 1].latitude;
  if ((area > 0) != is_outer) std::ranges::reverse(ring);
  return ring;
}

void add_region(std::vector<MapRegion>& regions, const std::string& name, Shape shape, bool follows_coast = false) {
  if (shape.empty()) return;
  const std::string tidy = tidy_text(name);
  regions.push_back(
      {tidy.empty() ? fmt::format("Region {}", regions.size() + 1) : tidy, std::move(shape), follows_coast});
}

GeoPolygon polygon_from_json(const GeoJson& rings) {
  GeoPolygon polygon;
  for (const GeoJson& corners : rings) {
    Ring ring;
    ring.reserve(corners.size());
    for (const GeoJson& corner : corners) ring.push_back(checked_corner(corner.at(0), corner.at(1)));
    polygon.push_back(opened(std::move(ring)));
  }
  return polygon;
}

void add_json_polygons(const GeoJson& geometry, Shape& shape) {
  if (geometry.is_null()) return;
  const std::string type = geometry.at("type");
  if (type == "Polygon") {
    shape.push_back(polygon_from_json(geometry.at("coordinates")));
  } else if (type == "MultiPolygon") {
    for (const GeoJson& rings : geometry.at("coordinates")) shape.push_back(polygon_from_json(rings));
  } else if (type == "GeometryCollection") {
    for (const GeoJson& part : geometry.at("geometries")) add_json_polygons(part, shape);
  }
}

std::string name_from_json(const GeoJson& properties, const std::string& name_property) {
  if (!name_property.empty()) return properties.at(name_property).is_string() ? properties.at(name_property) : "";
  for (const std::string_view wanted : {"name", "region", "label", "dialect", "accent", "title", ""}) {
    for (const auto& [key, value] : properties.items()) {
      if (value.is_string() && (wanted.empty() || fold_case(key) == wanted)) return value;
      if (value.is_number() && fold_case(key) == wanted) return value.dump();
    }
  }
  return {};
}

void add_feature(std::vector<MapRegion>& regions, const GeoJson& feature, const std::string& name_property) {
  Shape shape;
  add_json_polygons(feature.contains("geometry") ? feature["geometry"] : feature, shape);
  const bool has_properties = feature.contains("properties") && feature["properties"].is_object();
  const GeoJson properties = has_properties ? feature["properties"] : GeoJson::object();
  add_region(regions, name_from_json(properties, name_property), std::move(shape),
             properties.value("follows_coast", GeoJson()) == true);
}

/// Whatever prefix the file gives KML's namespace.
pugi::xpath_node_set kml_elements(pugi::xml_node parent, std::string_view name) {
  return parent.select_nodes(fmt::format(".//*[local-name()='{}']", name).c_str());
}

Ring ring_from_kml(std::string_view text) {
  Ring ring;
  std::vector<double> numbers;
  const auto end_corner = [&] {
    if (numbers.size() == 1) throw Error(phrase("a corner has only one number."));
    if (!numbers.empty()) ring.push_back(checked_corner(numbers[0], numbers[1]));
    numbers.clear();
  };
  // Space parts the corners, but some programs also put it beside the commas within one.
  bool follows_comma = false;
  for (const std::string_view word : split_at(text, " \t\r\n")) {
    if (word.empty()) continue;
    if (!follows_comma && !word.starts_with(',')) end_corner();
    follows_comma = word.ends_with(',');
    for (const std::string_view piece : split_at(word, ",")) {
      const auto number = parse_number(std::string(piece));
      if (!number && !piece.empty()) throw Error(phrase("“{}” is not a number.", tidy_text(piece.substr(0, 40))));
      if (number) numbers.push_back(*number);
    }
  }
  end_corner();
  return opened(std::move(ring));
}

Shape shape_from_kml(pugi::xml_node placemark) {
  Shape shape;
  for (const pugi::xpath_node& element : kml_elements(placemark, "Polygon")) {
    GeoPolygon& polygon = shape.emplace_back();
    for (const std::string_view side : {"outerBoundaryIs", "innerBoundaryIs"}) {
      for (const pugi::xpath_node& boundary : kml_elements(element.node(), side)) {
        for (const pugi::xpath_node& corners : kml_elements(boundary.node(), "coordinates"))
          polygon.push_back(ring_from_kml(corners.node().text().get()));
      }
    }
  }
  return shape;
}

void add_kml_ring(pugi::xml_node polygon, const Ring& ring, bool is_outer) {
  std::string text;
  for (const GeoPoint corner : closed(ring, is_outer)) text += fmt::format("{},{} ", corner.longitude, corner.latitude);
  polygon.append_child(is_outer ? "outerBoundaryIs" : "innerBoundaryIs")
      .append_child("LinearRing")
      .append_child("coordinates")
      .text() = text.c_str();
}

}  // namespace

std::vector<MapRegion> parse_geojson(std::string_view text, const std::string& name_property) {
  std::vector<MapRegion> regions;
  std::size_t number = 0;
  try {
    const GeoJson root = GeoJson::parse(text, [](int depth, GeoJson::parse_event_t, GeoJson&) {
      if (depth > kDeepestNesting) throw Error(phrase("it is nested too deeply to be GeoJSON."));
      return true;
    });
    if (root.value("type", "") == "Topology") throw Error(phrase("it is TopoJSON. Export it as GeoJSON."));
    if (!root.contains("features")) {
      add_feature(regions, root, name_property);
      return regions;
    }
    for (const GeoJson& feature : root["features"]) {
      ++number;
      add_feature(regions, feature, name_property);
    }
  } catch (const std::exception& failure) {
    const std::string cause = std::regex_replace(tidy_text(std::string_view(failure.what()).substr(0, 300)),
                                                 std::regex(R"(^\[json[^\]]*\] )"), phrase("it is not GeoJSON: "));
    throw Error(number == 0 ? cause : phrase("in feature {}, {}", number, cause));
  }
  return regions;
}

std::vector<MapRegion> parse_kml(std::string_view text) {
  pugi::xml_document document;
  if (const auto result = document.load_buffer(text.data(), text.size()); !result) {
    const std::string_view before = text.substr(0, static_cast<std::size_t>(result.offset));
    throw Error(phrase("line {} is not KML: {}.", 1 + std::ranges::count(before, '\n'), result.description()));
  }
  std::vector<MapRegion> regions;
  for (const pugi::xpath_node& placemark : kml_elements(document.root(), "Placemark")) {
    pugi::xml_node name = placemark.node().select_node("*[local-name()='name']").node();
    if (name.empty()) name = kml_elements(placemark.node(), "SimpleData").first().node();
    with_context(phrase("in the placemark “{}”", tidy_text(name.text().get())),
                 [&] { add_region(regions, name.text().get(), shape_from_kml(placemark.node())); });
  }
  return regions;
}

std::string to_geojson(std::span<const MapRegion> regions) {
  GeoJson features = GeoJson::array();
  for (const auto& [name, shape, follows_coast] : regions) {
    GeoJson polygons = GeoJson::array();
    for (const GeoPolygon& polygon : shape) {
      GeoJson& rings = polygons.emplace_back();
      for (const Ring& ring : polygon) {
        GeoJson& corners = rings.emplace_back();
        for (const GeoPoint corner : closed(ring, &ring == polygon.data()))
          corners.push_back({corner.longitude, corner.latitude});
      }
    }
    GeoJson properties{{"name", name}};
    if (follows_coast) properties["follows_coast"] = true;
    features.push_back({{"type", "Feature"},
                        {"properties", std::move(properties)},
                        {"geometry", {{"type", "MultiPolygon"}, {"coordinates", std::move(polygons)}}}});
  }
  return GeoJson{{"type", "FeatureCollection"}, {"features", std::move(features)}}.dump() + '\n';
}

std::string to_kml(std::span<const MapRegion> regions) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("kml");
  root.append_attribute("xmlns") = "http://www.opengis.net/kml/2.2";
  pugi::xml_node folder = root.append_child("Document");
  for (const MapRegion& region : regions) {
    pugi::xml_node placemark = folder.append_child("Placemark");
    placemark.append_child("name").text() = region.name.c_str();
    pugi::xml_node parts = placemark.append_child("MultiGeometry");
    for (const GeoPolygon& polygon : region.shape) {
      const pugi::xml_node element = parts.append_child("Polygon");
      for (const Ring& ring : polygon) add_kml_ring(element, ring, &ring == polygon.data());
    }
  }
  std::ostringstream text;
  document.save(text, " ");
  return text.str();
}

std::vector<MapRegion> read_regions(const Path& file) {
  const std::string text = read_file(file);
  return with_context(phrase("Cannot read regions from {}", file.string()), [&] {
    if (text.starts_with("PK")) throw Error(phrase("it is an archive, such as KMZ. Unzip it, or save it as KML."));
    const bool is_kml = fold_case(file.extension().string()) == ".kml";
    std::vector<MapRegion> regions = mend_regions(is_kml ? parse_kml(text) : parse_geojson(text));
    if (regions.empty()) throw Error(phrase("it has no polygons. Points and lines enclose nobody."));
    return regions;
  });
}

void write_regions(const Path& file, std::span<const MapRegion> regions) {
  const std::string extension = fold_case(file.extension().string());
  if (extension != ".kml" && extension != ".geojson" && extension != ".json")
    throw Error(phrase("Cannot write regions to {}: end its name with .geojson or .kml.", file.string()));
  write_file(file, extension == ".kml" ? to_kml(regions) : to_geojson(regions));
}

}  // namespace isogloss
