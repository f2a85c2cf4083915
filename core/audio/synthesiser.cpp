#include "core/audio/synthesiser.h"

#include <espeak-ng/speak_lib.h>

#include <mutex>
#include <span>

#include "core/base/error.h"

namespace isogloss {
namespace {

int collect_speech(short* samples, int count, espeak_EVENT* events) {  // NOLINT(readability-non-const-parameter)
  auto& speech = *static_cast<Speech*>(events->user_data);
  for (const short sample : std::span(samples, static_cast<std::size_t>(count))) {
    speech.samples.push_back(static_cast<float>(sample) / 32'768);
  }
  return 0;
}

}  // namespace

Speech synthesise(const std::string& text, const SyntheticVoice& voice) {
  static std::mutex speaking;  // The library's state is global.
  const std::scoped_lock lock(speaking);
  static const int rate = espeak_Initialize(AUDIO_OUTPUT_SYNCHRONOUS, 0, nullptr, espeakINITIALIZE_DONT_EXIT);
  const std::string name = voice.accent + "+" + voice.variant;
  if (rate <= 0 || espeak_SetVoiceByName(name.c_str()) != EE_OK) {
    throw Error("eSpeak NG has no voice " + name + ". Install the package espeak-ng-data.");
  }
  espeak_SetParameter(espeakRATE, voice.words_per_minute, 0);
  espeak_SetParameter(espeakPITCH, voice.pitch, 0);
  espeak_SetSynthCallback(collect_speech);
  Speech speech{.rate = rate};
  espeak_Synth(text.c_str(), text.size() + 1, 0, POS_CHARACTER, 0, espeakCHARS_UTF8 | espeakENDPAUSE, nullptr, &speech);
  return speech;
}

}  // namespace isogloss
