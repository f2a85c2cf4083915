#include "core/project/voice_ranges.h"

#include <fmt/core.h>

#include <sstream>

#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/features/speech_detection.h"
#include "core/project/setting_store.h"

namespace isogloss {
namespace {

constexpr const char* kSpeechThresholdSetting = "speech threshold";

std::string voice_range_setting(const std::string& speaker) { return "voice range " + fold_case(speaker); }

bool is_possible(const VoiceRange& range) {
  return range.pitch_floor >= 10 && range.pitch_floor < range.pitch_ceiling && range.formant_ceiling >= 1000;
}

}  // namespace

VoiceRange load_voice_range(const Project& project, const std::string& speaker) {
  std::istringstream numbers(load_setting(project, voice_range_setting(speaker)).value_or(""));
  VoiceRange range;
  numbers >> range.pitch_floor >> range.pitch_ceiling >> range.formant_ceiling;
  return numbers && is_possible(range) ? range : VoiceRange{};
}

void save_voice_range(Project& project, const std::string& speaker, VoiceRange range) {
  if (!is_possible(range)) {
    throw Error(
        phrase("The pitch floor must be at least 10 Hz and below the pitch ceiling, and the formant ceiling at least "
               "1000 Hz."));
  }
  save_setting(project, voice_range_setting(speaker),
               fmt::format("{} {} {}", range.pitch_floor, range.pitch_ceiling, range.formant_ceiling));
}

float load_speech_threshold(const Project& project) {
  const auto saved = parse_number(load_setting(project, kSpeechThresholdSetting).value_or(""));
  return saved ? static_cast<float>(*saved) : kDefaultSpeechThreshold;
}

void save_speech_threshold(Project& project, float threshold) {
  save_setting(project, kSpeechThresholdSetting, fmt::format("{}", threshold));
}

}  // namespace isogloss
