#include "ui/timeline/spectrogram_image.h"

#include <QColor>
#include <algorithm>
#include <array>
#include <bit>

#include "ui/timeline/time_axis.h"

namespace isogloss::ui {
namespace {

constexpr int kShades = 255;
constexpr uchar kTransparent = 255;

/// From black through purple and orange to pale yellow, always getting lighter.
QList<QRgb> shade_table() {
  constexpr std::array<QRgb, 7> kStops{0x05040f, 0x2a1259, 0x6b1f7e, 0xb0367a, 0xec5f5e, 0xfdab77, 0xfcfbc4};
  QList<QRgb> table;
  for (int shade = 0; shade < kShades; ++shade) {
    const double place = shade * (kStops.size() - 1.0) / kShades;
    const auto stop = static_cast<std::size_t>(place);
    const auto mix = [&](int (*part)(QRgb)) {
      return static_cast<int>(
          std::lerp(part(kStops.at(stop)), part(kStops.at(stop + 1)), place - static_cast<double>(stop)));
    };
    table << qRgb(mix(qRed), mix(qGreen), mix(qBlue));
  }
  return table << qRgba(0, 0, 0, 0);
}

class Canvas {
 public:
  Canvas(TimeSpan span, int columns, std::size_t bands)
      : axis_{.view = span, .width = static_cast<double>(columns)},
        image_(columns, static_cast<int>(bands), QImage::Format_Indexed8) {
    image_.setColorTable(shade_table());
    image_.fill(kTransparent);
  }

  Ticks time_of(int column) const { return axis_.time_at(column + 0.5); }

  void paint(int column, std::span<const float> values, float lowest, float highest) {
    int line = image_.height();
    for (const float value : values) {
      const float share = std::clamp((value - lowest) / (highest - lowest), 0.0F, 1.0F);
      image_.scanLine(--line)[column] = static_cast<uchar>(share * (kShades - 1));
    }
  }

  SpectrogramImage finish() const { return {image_.convertToFormat(QImage::Format_ARGB32_Premultiplied), axis_.view}; }

 private:
  TimeAxis axis_;
  QImage image_;
};

}  // namespace

MelSettings display_mel(int rate) {
  const auto window = static_cast<std::size_t>(rate / 50);
  return {.rate = rate,
          .window = window,
          .fft_size = 2 * std::bit_ceil(window),
          .bands = 160,
          .highest_hz = std::min(8000.0, rate / 2.0)};
}

SpectrogramImage render_mel(const Sound& sound, TimeSpan span, int columns) {
  constexpr float kRangeDecibels = 68;
  const MelSettings settings = display_mel(sound.rate());
  MelAnalyser analyser(settings);
  Canvas canvas(span, columns, settings.bands);
  // The scale follows the recording's peak, not the view's, so that colours hold still while scrolling.
  const Peak peak = sound.peak(0, sound.samples().size());
  const float full_scale = std::max(peak.high - peak.low, 1e-3F) * static_cast<float>(settings.window) / 8;
  const float highest = 20 * std::log10(full_scale) - 18;

  std::vector<float> frame(settings.window);
  std::vector<float> bands(settings.bands);
  for (int column = 0; column < columns; ++column) {
    const std::int64_t centre = sample_at(canvas.time_of(column), sound.rate());
    if (centre >= sound.samples().size()) break;
    sound.samples().read(centre - std::ssize(frame) / 2, frame);
    analyser.analyse(frame, bands);
    for (float& band : bands) band = 10 * std::log10(band + 1e-20F);
    canvas.paint(column, bands, highest - kRangeDecibels, highest);
  }
  return canvas.finish();
}

SpectrogramImage render_model_view(const ModelView& view, TimeSpan span, int columns) {
  constexpr float kDeviations = 2.6F;
  Canvas canvas(span, columns, view.features.columns());
  for (int column = 0; column < columns; ++column) {
    if (const auto frame = view.frame_at(canvas.time_of(column)))
      canvas.paint(column, view.features.row(*frame), -kDeviations, kDeviations);
  }
  return canvas.finish();
}

}  // namespace isogloss::ui
