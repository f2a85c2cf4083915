#include "core/audio/resampler.h"

#include <soxr.h>

#include <cmath>
#include <mutex>

#include "core/base/error.h"
#include "core/base/phrase.h"

namespace isogloss {

Resampler::Resampler(int from_rate, int to_rate)
    : ratio_(static_cast<double>(to_rate) / from_rate), state_(nullptr, soxr_delete) {
  if (from_rate == to_rate) return;
  static std::mutex creating;  // soxr fills shared tables while it designs its filters.
  const std::scoped_lock lock(creating);
  const soxr_quality_spec_t quality = soxr_quality_spec(SOXR_HQ, 0);
  soxr_error_t failure = nullptr;
  state_.reset(soxr_create(from_rate, to_rate, 1, &failure, nullptr, &quality, nullptr));
  if (failure != nullptr) throw Error(std::string(phrase("resampling failed: ")) + failure);
}

std::size_t Resampler::outstanding() const {
  // In floating point, with librosa's rounding, so that the last frame of every feature agrees with it.
  return static_cast<std::size_t>(std::llround(std::ceil(static_cast<double>(taken_) * ratio_)) - given_);
}

std::span<const float> Resampler::push(std::span<const float> samples) {
  if (!state_) return samples;
  if (samples.empty()) return {};
  taken_ += std::ssize(samples);
  output_.resize(outstanding());
  std::size_t made = 0;
  soxr_process(state_.get(), samples.data(), samples.size(), nullptr, output_.data(), output_.size(), &made);
  given_ += static_cast<std::int64_t>(made);
  return std::span(output_).first(made);
}

std::span<const float> Resampler::finish() {
  if (!state_) return {};
  output_.assign(outstanding(), 0.0F);
  if (!output_.empty()) soxr_process(state_.get(), nullptr, 0, nullptr, output_.data(), output_.size(), nullptr);
  return output_;
}

}  // namespace isogloss
