#pragma once

#include <QRgb>
#include <compare>
#include <cstddef>

namespace isogloss::ui {

/// Past the colours that everyone can tell apart, classes differ in shape.
struct Symbol {
  QRgb colour = 0;
  /// Zero for a disc, three for a triangle and four for a diamond.
  int corners = 0;

  auto operator<=>(const Symbol&) const = default;
};

/// So many classes have a symbol of their own. The rest share a grey disc.
constexpr std::size_t kClassSymbols = 24;

/// The same on the map and in every plot.
Symbol class_symbol(std::size_t rank);

}  // namespace isogloss::ui
