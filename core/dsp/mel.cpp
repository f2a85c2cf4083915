#include "core/dsp/mel.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace isogloss {
namespace {

constexpr double kSlaneyHzPerMel = 200.0 / 3;
const double kSlaneyLogStep = std::log(6.4) / 27;

float dot(std::span<const float> weights, const float* values) {
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (std::size_t i = 0; i < weights.size(); ++i) sum += weights[i] * values[i];
  return sum;
}

/// The position `distance` steps in from one end of `size` samples, bouncing off the other end.
std::size_t bounce(std::size_t distance, std::size_t size) {
  if (size == 1) return 0;
  const std::size_t phase = distance % (2 * size - 2);
  return phase < size ? phase : 2 * size - 2 - phase;
}

}  // namespace

double hz_to_mel(double hz, MelScale scale) {
  if (scale == MelScale::Htk) return 2595 * std::log10(1 + hz / 700);
  return hz < 1000 ? hz / kSlaneyHzPerMel : 15 + std::log(hz / 1000) / kSlaneyLogStep;
}

double mel_to_hz(double mel, MelScale scale) {
  if (scale == MelScale::Htk) return 700 * (std::pow(10, mel / 2595) - 1);
  return mel < 15 ? mel * kSlaneyHzPerMel : 1000 * std::exp((mel - 15) * kSlaneyLogStep);
}

MelAnalyser::MelAnalyser(const MelSettings& settings) : spectrum_(hann_window(settings.window), settings.fft_size) {
  const auto edge = [&](std::size_t index) {
    const double share = static_cast<double>(index) / static_cast<double>(settings.bands + 1);
    return mel_to_hz(
        std::lerp(hz_to_mel(settings.lowest_hz, settings.scale), hz_to_mel(settings.highest_hz, settings.scale), share),
        settings.scale);
  };
  const double bin_hz = settings.rate / static_cast<double>(settings.fft_size);
  for (std::size_t band = 0; band < settings.bands; ++band) {
    const double low = edge(band);
    const double centre = edge(band + 1);
    const double high = edge(band + 2);
    Triangle& triangle = triangles_.emplace_back();
    triangle.first_bin = static_cast<std::size_t>(std::ceil(low / bin_hz));
    for (std::size_t bin = triangle.first_bin; bin <= settings.fft_size / 2; ++bin) {
      const double hz = static_cast<double>(bin) * bin_hz;
      if (hz >= high) break;
      const double height = std::min((hz - low) / (centre - low), (high - hz) / (high - centre));
      triangle.weights.push_back(static_cast<float>(height * 2 / (high - low)));
    }
  }
}

void MelAnalyser::analyse(std::span<const float> frame, std::span<float> bands) {
  const float* power = spectrum_(frame).data();
  std::ranges::transform(triangles_, bands.begin(),
                         [&](const Triangle& triangle) { return dot(triangle.weights, power + triangle.first_bin); });
}

MelStream::MelStream(const MelSettings& settings)
    : window_(settings.window), hop_(settings.hop), analyser_(settings), power_(0, settings.bands) {}

void MelStream::push(std::span<const float> samples) {
  pending_.insert(pending_.end(), samples.begin(), samples.end());
  if (!started_ && pending_.size() > window_) reflect_start();
  if (started_) analyse_whole_frames();
}

Matrix MelStream::finish() {
  if (pending_.empty()) return std::move(power_);
  std::vector<float> tail(window_ / 2);
  for (std::size_t i = 0; i < tail.size(); ++i)
    tail[i] = pending_[pending_.size() - 1 - bounce(i + 1, pending_.size())];
  if (!started_) reflect_start();
  push(tail);
  return std::move(power_);
}

void MelStream::reflect_start() {
  std::vector<float> head(window_ / 2);
  for (std::size_t i = 0; i < head.size(); ++i) head[i] = pending_[bounce(head.size() - i, pending_.size())];
  pending_.insert(pending_.begin(), head.begin(), head.end());
  started_ = true;
}

void MelStream::analyse_whole_frames() {
  std::size_t start = 0;
  for (; start + window_ <= pending_.size(); start += hop_) {
    analyser_.analyse(std::span(pending_).subspan(start, window_), power_.add_row());
  }
  pending_.erase(pending_.begin(), pending_.begin() + static_cast<std::ptrdiff_t>(start));
}

void power_to_decibels(Matrix& power) {
  if (power.empty()) return;
  const float floor = std::max(std::ranges::max(power.values()) * 1e-8F, 1e-10F);
  constexpr float kDecibelsPerOctave = 10 * std::numbers::ln2_v<float> / std::numbers::ln10_v<float>;
  for (float& value : power.values()) value = kDecibelsPerOctave * std::log2(std::max(value, floor));
}

Matrix cepstrum(const Matrix& decibels, std::size_t count) {
  const auto bands = static_cast<double>(decibels.columns());
  Matrix basis(count, decibels.columns());
  for (std::size_t k = 0; k < count; ++k) {
    for (std::size_t n = 0; n < basis.columns(); ++n) {
      const double phase = std::numbers::pi * static_cast<double>(k) * (static_cast<double>(n) + 0.5) / bands;
      basis.row(k)[n] = static_cast<float>(std::sqrt((k == 0 ? 1 : 2) / bands) * std::cos(phase));
    }
  }
  Matrix result(decibels.rows(), count);
  for (std::size_t frame = 0; frame < result.rows(); ++frame) {
    for (std::size_t k = 0; k < count; ++k) result.row(frame)[k] = dot(basis.row(k), decibels.row(frame).data());
  }
  return result;
}

void standardise(std::span<float> values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const float value : values) squares += (value - mean) * (value - mean);
  const double deviation = std::max(std::sqrt(squares / count), 1e-5);
  for (float& value : values) value = static_cast<float>((value - mean) / deviation);
}

}  // namespace isogloss
