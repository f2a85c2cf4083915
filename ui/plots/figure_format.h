#pragma once

#include <cstdint>

#include "core/base/files.h"

namespace isogloss::ui {

/// True on a plot, or on a widget around it, makes its exports say that the voices are synthetic.
constexpr const char* kSyntheticProperty = "shows_synthetic_voices";

enum class FigureFormat : std::uint8_t { Pdf, Svg, Png, Csv };

/// By the file's extension. Throws if it is none of these.
FigureFormat figure_format(const Path& file);

}  // namespace isogloss::ui
