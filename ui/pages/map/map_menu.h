#pragma once

#include <QMenu>

#include "ui/map/geography.h"
#include "ui/pages/map/map_view.h"

namespace isogloss::ui {

/// No larger than a map needs. Throws if it cannot be read.
QImage read_map_image(const Path& file);

/// Offers the projections, and an image to trace.
QMenu* make_map_menu(MapView& view, Geography& geography, Document& document);

}  // namespace isogloss::ui
