#pragma once

#include "ui/map/geography.h"
#include "ui/pages/map/map_view.h"

namespace isogloss::ui {

/// Only reports clicks.
std::unique_ptr<MapTool> make_click_tool(std::function<void(QPointF)> clicked);

/// Gives the speakers within a loop, and none for a click.
std::unique_ptr<MapTool> make_lasso_tool(MapView& view, std::function<void(const std::vector<std::size_t>&)> looped);

/// The regions that a tool works on.
using RegionsSource = std::function<const std::vector<MapRegion>&()>;

/// Each click adds a corner, and snaps to one that is there.
std::unique_ptr<MapTool> make_drawing_tool(MapView& view, RegionsSource regions,
                                           std::function<void(const Ring&)> drawn);

/// Drags corners, adds them by dragging an edge, and removes them.
std::unique_ptr<MapTool> make_border_tool(MapView& view, RegionsSource regions,
                                          std::function<void(const std::function<std::vector<MapRegion>()>&)> edited);

/// Drags a speaker's place. A click pins the place that `chosen` names, if any.
std::unique_ptr<MapTool> make_pin_tool(MapView& view, Geography& geography, std::function<std::string()> chosen);

/// Drags a point of the image to where it belongs, while the two points dragged before it stay.
std::unique_ptr<MapTool> make_image_tool(MapView& view, Geography& geography);

}  // namespace isogloss::ui
