#include "ui/map/scaling_colours.h"

#include "core/base/statistics.h"

namespace isogloss::ui {

QColor scaling_colour(double first, double second) {
  const auto mix = [](QColor from, QColor to, double share) {
    const auto part = static_cast<float>(std::clamp(share, 0.0, 1.0));
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), part), std::lerp(from.greenF(), to.greenF(), part),
                            std::lerp(from.blueF(), to.blueF(), part));
  };
  return mix(mix(QRgb{0x0a3fa8}, QRgb{0x7a3400}, first), mix(QRgb{0x7fd0ff}, QRgb{0xffbe26}, first), second);
}

std::map<RecordingId, QColor> scaling_colours(const Dialectometry& scaled) {
  // A few far-off recordings must not press all the others into one colour.
  const auto spread = [by_axis = scaled.coordinates.transposed()](std::size_t axis) {
    std::vector<float> places(by_axis.row(axis).begin(), by_axis.row(axis).end());
    const float low = quantile_of(places, 0.03);
    const float width = std::max(quantile_of(places, 0.97) - low, 1e-6F);
    for (float& place : places) place = (place - low) / width;
    return places;
  };
  const std::vector<float> first = spread(0);
  const std::vector<float> second = spread(1);
  std::map<RecordingId, QColor> result;
  for (std::size_t row = 0; row < first.size(); ++row)
    result[scaled.recordings[row]] = scaling_colour(first[row], second[row]);
  return result;
}

}  // namespace isogloss::ui
