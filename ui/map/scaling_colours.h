#pragma once

#include <QColor>
#include <map>

#include "core/jobs/dialectometry.h"

namespace isogloss::ui {

/// From blue to orange along the first axis and from dark to light along the second, each from 0 to 1. Readers with
/// any common colour vision can follow both.
QColor scaling_colour(double first, double second);

/// Recordings that sound alike get like colours.
std::map<RecordingId, QColor> scaling_colours(const Dialectometry& scaled);

}  // namespace isogloss::ui
