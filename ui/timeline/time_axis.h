#pragma once

#include "core/base/ticks.h"

namespace isogloss::ui {

/// Which stretch of time lies across which pixels.
struct TimeAxis {
  TimeSpan view;
  double left = 0;
  double width = 1;

  double x_of(Ticks time) const { return left + width * to_seconds(time - view.start) / to_seconds(view.length()); }
  Ticks time_at(double x) const { return view.start + from_seconds((x - left) / width * to_seconds(view.length())); }
};

}  // namespace isogloss::ui
