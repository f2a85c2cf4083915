#include "core/geo/geos.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/phrase.h"

namespace isogloss::geos {
namespace {

GEOSCoordSequence* sequence_of(const Ring& corners) {
  GEOSCoordSequence* sequence = GEOSCoordSeq_create_r(context(), static_cast<unsigned>(corners.size()), 2);
  unsigned index = 0;
  for (const GeoPoint corner : corners)
    GEOSCoordSeq_setXY_r(context(), sequence, index++, corner.longitude, corner.latitude);
  return sequence;
}

Ring ring_of(const GEOSGeometry* ring) {
  const GEOSCoordSequence* sequence = GEOSGeom_getCoordSeq_r(context(), ring);
  Ring corners(static_cast<std::size_t>(GEOSGeomGetNumPoints_r(context(), ring) - 1));
  unsigned index = 0;
  for (GeoPoint& corner : corners)
    GEOSCoordSeq_getXY_r(context(), sequence, index++, &corner.longitude, &corner.latitude);
  return corners;
}

std::vector<GEOSGeometry*> release(std::span<Geometry> parts) {
  std::vector<GEOSGeometry*> released(parts.size());
  std::ranges::transform(parts, released.begin(), [](Geometry& part) { return part.release(); });
  return released;
}

}  // namespace

GEOSContextHandle_t context() {
  thread_local const std::unique_ptr<GEOSContextHandle_HS, decltype(&GEOS_finish_r)> handle(GEOS_init_r(),
                                                                                            GEOS_finish_r);
  return handle.get();
}

Geometry own(GEOSGeometry* result) {
  if (result == nullptr) throw Error(phrase("The outline is too tangled to work with. Draw it again."));
  return Geometry(result);
}

Geometry collect(int type, std::vector<Geometry> parts) {
  return own(GEOSGeom_createCollection_r(context(), type, release(parts).data(), static_cast<unsigned>(parts.size())));
}

Geometry point(GeoPoint position) {
  return own(GEOSGeom_createPointFromXY_r(context(), position.longitude, position.latitude));
}

Geometry line(const Ring& corners) { return own(GEOSGeom_createLineString_r(context(), sequence_of(corners))); }

Geometry from_shape(const Shape& shape) {
  std::vector<Geometry> polygons;
  for (const GeoPolygon& polygon : shape) {
    if (polygon.empty() || polygon.front().size() < 3) continue;
    std::vector<Geometry> rings;
    for (Ring ring : polygon) {
      if (ring.size() < 3) continue;
      ring.push_back(ring.front());
      rings.push_back(own(GEOSGeom_createLinearRing_r(context(), sequence_of(ring))));
    }
    std::vector<GEOSGeometry*> parts = release(rings);
    polygons.push_back(
        own(GEOSGeom_createPolygon_r(context(), parts[0], parts.data() + 1, static_cast<unsigned>(parts.size() - 1))));
  }
  return collect(GEOS_MULTIPOLYGON, std::move(polygons));
}

Geometry mended(const Shape& shape) {
  const Geometry raw = from_shape(shape);
  // By structure, parts that overlap join; by the default method they would cancel out.
  GEOSMakeValidParams* method = GEOSMakeValidParams_create_r(context());
  GEOSMakeValidParams_setMethod_r(context(), method, GEOS_MAKE_VALID_STRUCTURE);
  GEOSMakeValidParams_setKeepCollapsed_r(context(), method, 0);
  GEOSGeometry* valid = GEOSMakeValidWithParams_r(context(), raw.get(), method);
  GEOSMakeValidParams_destroy_r(context(), method);
  return own(GEOSUnaryUnionPrec_r(context(), own(valid).get(), kGrid));
}

GeoPoint position_of(const GEOSGeometry* point) {
  GeoPoint position;
  GEOSGeomGetX_r(context(), point, &position.longitude);
  GEOSGeomGetY_r(context(), point, &position.latitude);
  return position;
}

Shape to_shape(const GEOSGeometry* geometry) {
  const int type = GEOSGeomTypeId_r(context(), geometry);
  if (type == GEOS_POLYGON && GEOSisEmpty_r(context(), geometry) == 0) {
    GeoPolygon polygon{ring_of(GEOSGetExteriorRing_r(context(), geometry))};
    for (int hole = 0; hole < GEOSGetNumInteriorRings_r(context(), geometry); ++hole)
      polygon.push_back(ring_of(GEOSGetInteriorRingN_r(context(), geometry, hole)));
    return {std::move(polygon)};
  }
  Shape shape;
  if (type != GEOS_MULTIPOLYGON && type != GEOS_GEOMETRYCOLLECTION) return shape;
  for (int part = 0; part < GEOSGetNumGeometries_r(context(), geometry); ++part)
    std::ranges::move(to_shape(GEOSGetGeometryN_r(context(), geometry, part)), std::back_inserter(shape));
  return shape;
}

}  // namespace isogloss::geos
