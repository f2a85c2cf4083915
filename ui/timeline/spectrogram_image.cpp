#include "ui/timeline/spectrogram_image.h"

#include <QColor>
#include <algorithm>
#include <array>
#include <bit>

namespace isogloss::ui {
namespace {

constexpr int kShades = 255;
constexpr uchar kTransparent = 255;

/// From black through purple and orange to pale yellow, always getting lighter.
constexpr std::array<QRgb, 7> kGlow{0x05040f, 0x2a1259, 0x6b1f7e, 0xb0367a, 0xec5f5e, 0xfdab77, 0xfcfbc4};

QList<QRgb> shade_table(std::span<const QRgb> stops) {
  QList<QRgb> table;
  for (int shade = 0; shade < kShades; ++shade) {
    const double place = shade * static_cast<double>(stops.size() - 1) / kShades;
    const auto stop = static_cast<std::size_t>(place);
    const auto mix = [&](int (*part)(QRgb)) {
      return static_cast<int>(std::lerp(part(stops[stop]), part(stops[stop + 1]), place - static_cast<double>(stop)));
    };
    table << qRgb(mix(qRed), mix(qGreen), mix(qBlue));
  }
  return table << qRgba(0, 0, 0, 0);
}

class SpectrogramCanvas {
 public:
  SpectrogramCanvas(TimeGrid columns, std::size_t bands, std::span<const QRgb> stops)
      : span_{columns.first - columns.step / 2, columns.at(columns.count) - columns.step / 2},
        image_(static_cast<int>(columns.count), static_cast<int>(bands), QImage::Format_Indexed8) {
    image_.setColorTable(shade_table(stops));
    image_.fill(kTransparent);
  }

  void paint(std::size_t column, std::span<const float> values, float lowest, float highest) {
    const std::span pixels(image_.bits(), static_cast<std::size_t>(image_.sizeInBytes()));
    const auto line_size = static_cast<std::size_t>(image_.bytesPerLine());
    std::size_t line = values.size();
    for (const float value : values) {
      const float share = std::clamp((value - lowest) / (highest - lowest), 0.0F, 1.0F);
      pixels[--line * line_size + column] = static_cast<uchar>(share * (kShades - 1));
    }
  }

  SpectrogramImage finish() const { return {image_.convertToFormat(QImage::Format_ARGB32_Premultiplied), span_}; }

 private:
  TimeSpan span_;
  QImage image_;
};

QImage render_matrix(const Matrix& values, std::span<const QRgb> stops, float lowest, float highest) {
  SpectrogramCanvas canvas({.count = values.rows()}, values.columns(), stops);
  for (std::size_t frame = 0; frame < values.rows(); ++frame) canvas.paint(frame, values.row(frame), lowest, highest);
  return canvas.finish().image;
}

}  // namespace

TimeGrid grid_across(TimeSpan view, int count, Ticks shortest_step) {
  const Ticks step = std::max(view.length() / count, shortest_step);
  return {.first = view.start / step * step, .step = step, .count = static_cast<std::size_t>(view.length() / step) + 3};
}

MelSettings display_mel(int rate) {
  const auto window = static_cast<std::size_t>(rate / 50);
  return {.rate = rate,
          .window = window,
          .fft_size = 2 * std::bit_ceil(window),
          .bands = 160,
          .highest_hz = std::min(8000.0, rate / 2.0)};
}

SpectrogramImage render_mel(const SoundView& sound, TimeGrid columns) {
  constexpr float kRangeDecibels = 68;
  const MelSettings settings = display_mel(sound.rate);
  MelAnalyser analyser(settings);
  SpectrogramCanvas canvas(columns, settings.bands, kGlow);
  // The scale follows the recording's peak, not the view's, so that colours hold still while scrolling.
  const float highest = 20 * std::log10(std::max(sound.peak, 1e-3F) * static_cast<float>(settings.window) / 4) - 18;

  std::vector<float> frame(settings.window);
  std::vector<float> bands(settings.bands);
  for (std::size_t column = 0; column < columns.count; ++column) {
    sound.read(sample_at(columns.at(column), sound.rate) - std::ssize(frame) / 2, frame);
    analyser.analyse(frame, bands);
    for (float& band : bands) band = 10 * std::log10(band + 1e-20F);
    canvas.paint(column, bands, highest - kRangeDecibels, highest);
  }
  return canvas.finish();
}

SpectrogramImage render_linear(const SoundView& sound, TimeGrid columns, const SpectrogramSettings& settings,
                               QRgb paper, QRgb ink) {
  const double resolved = 6 * settings.window_seconds * (settings.highest_hz - settings.lowest_hz);
  const Matrix decibels =
      linear_spectrogram(sound, columns, settings, static_cast<std::size_t>(std::clamp(resolved, 64.0, 512.0)));
  // As in Praat, the strongest point in view is black; but a pause is not blown up to look like speech.
  const float highest = std::max(std::ranges::max(decibels.values()), 20 * std::log10(sound.peak) - 25);
  // The weaker half is kept pale, so that formants stand out from a room's noise.
  const auto between = [&](double share) {
    const auto mix = [&](int (*part)(QRgb)) { return static_cast<int>(std::lerp(part(paper), part(ink), share)); };
    return qRgb(mix(qRed), mix(qGreen), mix(qBlue));
  };
  SpectrogramCanvas canvas(columns, decibels.columns(),
                           std::array{paper, between(0.1), between(0.35), between(0.72), ink});
  for (std::size_t column = 0; column < columns.count; ++column)
    canvas.paint(column, decibels.row(column), highest - static_cast<float>(settings.range_decibels), highest);
  return canvas.finish();
}

SpectrogramImage render_model_view(const ModelView& view, TimeGrid columns) {
  constexpr float kDeviations = 2.6F;
  SpectrogramCanvas canvas(columns, view.features.columns(), kGlow);
  for (std::size_t column = 0; column < columns.count; ++column) {
    if (const auto frame = view.frame_at(columns.at(column)))
      canvas.paint(column, view.features.row(*frame), -kDeviations, kDeviations);
  }
  return canvas.finish();
}

QImage render_values(const Matrix& values) {
  const auto [lowest, highest] = std::ranges::minmax(values.values());
  return render_matrix(values, kGlow, lowest, lowest < highest ? highest : lowest + 1);
}

QImage render_weights(const Matrix& weights) {
  const auto [lowest, highest] = std::ranges::minmax(weights.values());
  const float largest = std::max({-lowest, highest, 1e-12F});
  return render_matrix(weights, std::array<QRgb, 3>{kAgainstColour, 0xf2f2f2, kForColour}, -largest, largest);
}

}  // namespace isogloss::ui
