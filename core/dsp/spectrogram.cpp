#include "core/dsp/spectrogram.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/dsp/power_spectrum.h"

namespace isogloss {
namespace {

/// Scaled so that a sine's amplitude comes out as the height of its peak.
std::vector<float> unit_gaussian(std::size_t length) {
  std::vector<float> window(length);
  for (std::size_t n = 0; n < length; ++n) {
    const double place = (static_cast<double>(n) + 0.5) / static_cast<double>(length) - 0.5;
    window[n] = static_cast<float>(std::exp(-48 * place * place));
  }
  const float scale = 2 / std::reduce(window.begin(), window.end());
  for (float& value : window) value *= scale;
  return window;
}

struct SpectrogramBand {
  std::size_t bin = 0;
  float share_of_next = 0;
  float gain = 0;
};

std::vector<SpectrogramBand> place_bands(const SpectrogramSettings& settings, std::size_t count, int rate,
                                         std::size_t fft_size) {
  std::vector<SpectrogramBand> bands(count);
  for (std::size_t band = 0; band < count; ++band) {
    const double hz = std::lerp(settings.lowest_hz, settings.highest_hz,
                                (static_cast<double>(band) + 0.5) / static_cast<double>(count));
    const double bin = hz / rate * static_cast<double>(fft_size);
    if (2 * hz >= rate) continue;
    bands[band] = {static_cast<std::size_t>(bin), static_cast<float>(bin - std::floor(bin)),
                   static_cast<float>(std::pow(10, settings.emphasis_decibels_per_octave * std::log2(hz / 1000) / 10))};
  }
  return bands;
}

}  // namespace

Matrix linear_spectrogram(const SoundView& sound, TimeGrid times, const SpectrogramSettings& settings,
                          std::size_t bands) {
  const auto length = std::max<std::size_t>(8, static_cast<std::size_t>(2 * settings.window_seconds * sound.rate));
  const std::size_t fft_size = std::bit_ceil(length);
  PowerSpectrum spectrum(unit_gaussian(length), fft_size);
  const auto places = place_bands(settings, bands, sound.rate, fft_size);
  // A short window falls on or between glottal pulses, so one frame alone would speckle a wide view.
  const auto frames = std::clamp<std::int64_t>(2 * times.step / from_seconds(settings.window_seconds), 1, 4);
  const auto hop = static_cast<std::int64_t>(length / 4);
  std::vector<float> samples(length + static_cast<std::size_t>((frames - 1) * hop));
  std::vector<float> power(fft_size / 2 + 1);
  Matrix decibels(times.count, bands);
  for (std::size_t row = 0; row < times.count; ++row) {
    sound.read_around(times.at(row), samples);
    std::ranges::fill(power, 0.0F);
    for (std::int64_t frame = 0; frame < frames; ++frame)
      std::ranges::transform(spectrum(std::span(samples).subspan(static_cast<std::size_t>(frame * hop))), power,
                             power.begin(), std::plus());
    std::ranges::transform(places, decibels.row(row).begin(), [&](const SpectrogramBand& band) {
      const float between = power[band.bin] + band.share_of_next * (power[band.bin + 1] - power[band.bin]);
      return 10 * std::log10(between * band.gain / static_cast<float>(frames) + 1e-20F);
    });
  }
  return decibels;
}

}  // namespace isogloss
