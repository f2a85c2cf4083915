#include "core/audio/audio_info.h"

#include <algorithm>

#include "core/audio/sound_sketch.h"
#include "core/audio/stream.h"
#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/dsp/peak_pyramid.h"
#include "core/dsp/power_spectrum.h"

namespace isogloss {
namespace {

/// Sums the spectra of one frame in every few thousand samples.
class LongTermSpectrum {
 public:
  void push(std::span<const float> block) {
    pending_.insert(pending_.end(), block.begin(), block.end());
    if (pending_.size() < 8 * kFrame) return;
    std::ranges::transform(spectrum_(pending_), sum_, sum_.begin(), std::plus());
    pending_.clear();
  }

  /// The share of the spectrum up to the last bin within 65 dB of the strongest, an offset aside.
  double occupied_share() const {
    const double threshold = *std::max_element(sum_.begin() + 2, sum_.end()) * 3e-7;
    const auto last = std::find_if(sum_.rbegin(), sum_.rend(), [&](double power) { return power >= threshold; });
    return static_cast<double>(sum_.rend() - last) / static_cast<double>(sum_.size());
  }

 private:
  static constexpr std::size_t kFrame = 1024;
  static inline const std::vector<float> window = hann_window(kFrame);
  PowerSpectrum spectrum_{window, kFrame};
  std::vector<float> pending_;
  std::vector<double> sum_ = std::vector<double>(kFrame / 2 + 1);
};

}  // namespace

AudioInfo inspect_audio(const Path& path, const std::stop_token& stop) {
  const auto decoder = open_decoder(path);
  std::int64_t samples = 0;
  Peak peak;
  const auto is_silent = [&] { return peak.high - peak.low < 3.2e-4F; };
  LongTermSpectrum spectrum;
  Sketcher sketcher;
  stream_mono(*decoder, stop, [&](std::span<const float> block) {
    samples += std::ssize(block);
    spectrum.push(block);
    sketcher.push(block);
    if (is_silent()) peak.include(Peak::of(block));
  });
  if (samples == 0) throw Error(phrase("it has a header but no sound"));
  const int rate = decoder->sample_rate();
  return {.sample_rate = rate,
          .channels = decoder->channels(),
          .duration = time_of_sample(samples, rate),
          .bandwidth_hz = static_cast<int>(spectrum.occupied_share() * rate / 2),
          .silent = is_silent(),
          .truncated = decoder->was_cut_short(),
          .sketch = sketcher.text()};
}

}  // namespace isogloss
