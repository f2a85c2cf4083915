#include "core/features/extract.h"

#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/base/spans.h"
#include "core/features/encoder_statistics.h"
#include "core/features/spectral_features.h"
#include "core/features/speech_detection.h"
#include "core/features/speech_features.h"
#include "core/features/voice_marks.h"

namespace isogloss {
namespace {

int speech_rate(int bandwidth_hz) {
  if (bandwidth_hz < 4600) return 8000;
  return bandwidth_hz < 6600 ? 12'000 : 16'000;
}

Matrix compute_features(const FrontEnd& front_end, const AudioSource& source, const Encoder* encoder,
                        const std::stop_token& stop) {
  switch (front_end.kind) {
    case FeatureKind::VoicedLogMel:
      return voiced_log_mel(source, stop, front_end.noise_search);
    case FeatureKind::Mfcc:
      return dare_mfcc(source, stop);
    case FeatureKind::SpeechLogMel:
      return speech_features(source, front_end.rate, stop).log_mel;
    case FeatureKind::EncoderStatistics:
      return encoder_statistics(source, front_end.rate, *encoder, stop);
  }
  return {};
}

}  // namespace

FrontEnd choose_front_end(FeatureKind kind, int bandwidth_hz) {
  if (kind == FeatureKind::VoicedLogMel) return {.kind = kind, .rate = kSingingMel.rate};
  if (kind == FeatureKind::Mfcc) return {.kind = kind, .rate = kDareMel.rate};
  // Since version 2, an encoder may multiply in 8 bits.
  return {.kind = kind, .version = kind == FeatureKind::EncoderStatistics ? 2 : 1, .rate = speech_rate(bandwidth_hz)};
}

AudioSource heard_source(const FrontEnd& front_end, const AudioSource& source, const std::stop_token& stop) {
  if (!front_end.removes_silence) return source;
  AudioSource clean = source;
  clean.noise = 0;
  const std::vector<TimeSpan> voiced =
      front_end.speech_threshold
          ? unite_spans(detect_speech(clean, *front_end.speech_threshold, stop), joined_speech(clean))
          : voiced_spans(clean, stop, front_end.noise_search);
  return voiced.empty() ? source : narrow_source(source, voiced);
}

Matrix extract_features(const FrontEnd& front_end, const AudioSource& source, const Encoder* encoder,
                        const std::stop_token& stop) {
  Matrix features = compute_features(front_end, heard_source(front_end, source, stop), encoder, stop);
  if (features.empty())
    throw Error(phrase("{} has no sound where it is needed. Has the file been changed?", source.path.string()));
  return features;
}

}  // namespace isogloss
