#include "ui/style/class_symbol.h"

#include <array>

#include "ui/style/theme.h"

namespace isogloss::ui {

Symbol class_symbol(std::size_t rank) {
  constexpr std::array kCorners{0, 3, 4};
  constexpr std::size_t kColours = kClassSymbols / kCorners.size();
  // The palette's last colour is grey, which is kept for the rest, with ink in its place.
  constexpr std::size_t kGrey = kColours - 1;
  if (rank >= kClassSymbols) return {class_colour(kGrey).rgb()};
  const QColor colour = rank % kColours == kGrey ? colours().text : class_colour(rank % kColours);
  return {colour.rgb(), kCorners.at(rank / kColours)};
}

}  // namespace isogloss::ui
