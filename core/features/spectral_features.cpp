#include "core/features/spectral_features.h"

#include <future>

#include "core/dsp/voice_detector.h"
#include "core/features/voice_marks.h"

namespace isogloss {
namespace {

void detect_voice(const AudioSource& source, VoiceDetector& detector, const std::stop_token& stop) {
  detector.overrule(joined_speech(source));
  stream_audio(source, kSingingMel.rate, stop, [&](std::span<const float> block) { detector.push(block); });
  detector.finish();
}

}  // namespace

Matrix log_mel(const AudioSource& source, const MelSettings& settings, const std::stop_token& stop) {
  MelStream mel(settings);
  // After its first minute, a sound is transformed on a second thread, a batch behind its decoding.
  constexpr std::size_t kBatchSamples = 1U << 18U;
  std::int64_t first_minute_left = std::int64_t{60} * settings.rate;
  std::vector<float> decoded;
  std::vector<float> batch;
  std::future<void> transforming;
  stream_audio(source, settings.rate, stop, [&](std::span<const float> block) {
    first_minute_left -= std::ssize(block);
    if (first_minute_left >= 0) return mel.push(block);
    decoded.insert(decoded.end(), block.begin(), block.end());
    if (decoded.size() < kBatchSamples) return;
    if (transforming.valid()) transforming.get();
    std::swap(decoded, batch);
    decoded.clear();
    transforming = std::async(std::launch::async, [&] { mel.push(batch); });
  });
  if (transforming.valid()) transforming.get();
  mel.push(decoded);
  Matrix features = mel.finish();
  power_to_decibels(features);
  return features;
}

std::vector<TimeSpan> voiced_spans(const AudioSource& source, const std::stop_token& stop, NoiseSearch search) {
  VoiceDetector detector(kSingingMel.rate, search);
  detect_voice(source, detector, stop);
  return detector.voiced();
}

Matrix voiced_log_mel(const AudioSource& source, const std::stop_token& stop, NoiseSearch search) {
  MelStream mel(kSingingMel);
  VoiceDetector detector(kSingingMel.rate, search, [&](std::span<const float> voiced) { mel.push(voiced); });
  detect_voice(source, detector, stop);
  Matrix features = mel.finish();
  power_to_decibels(features);
  if (features.empty()) features = log_mel(source, kSingingMel, stop);
  standardise(features.values());
  return features;
}

Matrix dare_mfcc(const AudioSource& source, const std::stop_token& stop) {
  constexpr std::size_t kCoefficients = 13;
  return cepstrum(log_mel(source, kDareMel, stop), kCoefficients);
}

}  // namespace isogloss
