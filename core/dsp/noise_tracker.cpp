#include "core/dsp/noise_tracker.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace isogloss {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

double square(double value) { return value * value; }
double total(std::span<const double> values) { return std::reduce(values.begin(), values.end()); }

/// How far the minimum of `frames` smoothed values lies below their mean. `shape` is Martin's M(frames).
double minimum_bias(std::size_t frames, double shape, double inverse_freedom) {
  return 1 + 2 * static_cast<double>(frames - 1) * (1 - shape) * inverse_freedom / (1 - 2 * shape * inverse_freedom);
}

double fastest_rise_db_per_second(double mean_inverse_freedom) {
  if (mean_inverse_freedom < 0.03) return 47;
  if (mean_inverse_freedom < 0.05) return 31.4;
  return mean_inverse_freedom < 0.06 ? 15.7 : 4.1;
}

}  // namespace

NoiseTracker::NoiseTracker(double hop_seconds, NoiseSearch search)
    : hop_seconds_(hop_seconds),
      block_frames_(search == NoiseSearch::Long ? 100 : 19),
      block_shape_(search == NoiseSearch::Long ? 0.879 : 0.698787),
      window_shape_(search == NoiseSearch::Long ? 0.94 : 0.906237) {}

std::span<const double> NoiseTracker::update(std::span<const double> power) {
  if (frame_ == 0) start(power);
  const double mean_inverse_freedom = smooth(power);
  track_minima(mean_inverse_freedom);
  if (frame_ % block_frames_ == 0) end_block(mean_inverse_freedom);
  ++frame_;
  return noise_;
}

void NoiseTracker::start(std::span<const double> power) {
  smoothed_.assign(power.begin(), power.end());
  noise_ = floor_ = mean_ = mean_square_ = inverse_freedom_ = smoothed_;
  std::ranges::transform(power, mean_square_.begin(), square);
  window_minimum_.assign(power.size(), kInfinity);
  block_minimum_ = window_minimum_;
  past_minima_.fill(window_minimum_);
  has_inner_minimum_.assign(power.size(), 0);
}

double NoiseTracker::smooth(std::span<const double> power) {
  const auto decay = [this](double seconds) { return std::exp(-hop_seconds_ / seconds); };
  const double smoothed_total = total(smoothed_);
  const double match = 1 / (1 + square(smoothed_total / total(power) - 1));
  correction_ = std::lerp(std::max(decay(0.0449), match), correction_, decay(0.0449));

  const double most_memory = decay(0.392) * correction_;
  const double least_memory = std::min(decay(0.0133), std::pow(smoothed_total / total(noise_), -hop_seconds_ / 0.064));
  const double most_moment_memory = decay(0.0717);
  const double least_inverse_freedom = 1 / (14 * static_cast<double>(frame_ + 1));
#pragma omp simd
  for (std::size_t bin = 0; bin < power.size(); ++bin) {
    const double inverse_noise = 1 / noise_[bin];
    const double memory = std::max(most_memory / (1 + square(smoothed_[bin] * inverse_noise - 1)), least_memory);
    smoothed_[bin] = memory * smoothed_[bin] + (1 - memory) * power[bin];
    const double moment_memory = std::min(square(memory), most_moment_memory);
    mean_[bin] = moment_memory * mean_[bin] + (1 - moment_memory) * smoothed_[bin];
    mean_square_[bin] = moment_memory * mean_square_[bin] + (1 - moment_memory) * square(smoothed_[bin]);
    const double variance = (mean_square_[bin] - square(mean_[bin])) * square(inverse_noise) / 2;
    inverse_freedom_[bin] = std::max(std::min(variance, 0.5), least_inverse_freedom);
  }
  return total(inverse_freedom_) / static_cast<double>(power.size());
}

void NoiseTracker::track_minima(double mean_inverse_freedom) {
  const double margin = 1 + 2.12 * std::sqrt(mean_inverse_freedom);
  const std::size_t place_in_block = frame_ % block_frames_;
  for (std::size_t bin = 0; bin < noise_.size(); ++bin) {
    const double level = smoothed_[bin] * margin;
    const double candidate = level * minimum_bias(kBlocks * block_frames_, window_shape_, inverse_freedom_[bin]);
    if (candidate < window_minimum_[bin]) {
      window_minimum_[bin] = candidate;
      block_minimum_[bin] = level * minimum_bias(block_frames_, block_shape_, inverse_freedom_[bin]);
      // A minimum at the edge of a block may only be a slope.
      if (place_in_block != 1) has_inner_minimum_[bin] = static_cast<char>(place_in_block >= 2);
    }
    if (place_in_block >= 2) noise_[bin] = floor_[bin] = std::min(floor_[bin], block_minimum_[bin]);
  }
}

void NoiseTracker::end_block(double mean_inverse_freedom) {
  const double most_rise = std::pow(
      10, fastest_rise_db_per_second(mean_inverse_freedom) * static_cast<double>(block_frames_) * hop_seconds_ / 10);
  past_minima_[frame_ / block_frames_ % kBlocks] = window_minimum_;
  for (std::size_t bin = 0; bin < noise_.size(); ++bin) {
    floor_[bin] = kInfinity;
    for (const auto& block : past_minima_) floor_[bin] = std::min(floor_[bin], block[bin]);
    const double risen = block_minimum_[bin];
    if (has_inner_minimum_[bin] != 0 && floor_[bin] < risen && risen < floor_[bin] * most_rise) {
      floor_[bin] = risen;
      for (auto& block : past_minima_) block[bin] = risen;
    }
  }
  std::ranges::fill(has_inner_minimum_, 0);
  std::ranges::fill(window_minimum_, kInfinity);
}

}  // namespace isogloss
