#include "core/audio/synthesiser.h"

#include <espeak-ng/speak_lib.h>

#include <algorithm>
#include <cstring>
#include <mutex>

#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/base/text.h"

namespace isogloss {
namespace {

using namespace std::chrono_literals;

struct PhoneEvent {
  /// Of its word in the text, in characters from 1.
  int position = 1;
  /// Empty for a pause.
  std::string ipa;
  Ticks start{};
};

struct Utterance {
  Speech speech;
  std::vector<PhoneEvent> events;
  int word_position = 1;
};

int collect_speech(short* samples, int count, espeak_EVENT* events) {  // NOLINT(readability-non-const-parameter)
  auto& utterance = *static_cast<Utterance*>(events->user_data);
  for (const short sample : std::span(samples, static_cast<std::size_t>(count))) {
    utterance.speech.samples.push_back(static_cast<float>(sample) / 32'768);
  }
  for (; events->type != espeakEVENT_LIST_TERMINATED; ++events) {
    if (events->type == espeakEVENT_WORD)
      utterance.word_position = std::max(utterance.word_position, events->text_position);
    if (events->type != espeakEVENT_PHONEME) continue;
    const std::string ipa = tidy_text({events->id.string, strnlen(events->id.string, sizeof events->id.string)});
    // A change of language is reported as "(en)".
    utterance.events.push_back(
        {utterance.word_position, ipa.starts_with('(') ? "" : ipa, std::chrono::milliseconds(events->audio_position)});
  }
  return 0;
}

/// The library's state is global, so only one of these lives at a time.
class Espeak {
 public:
  Espeak() : lock_(mutex()) {
    static const int rate =
        espeak_Initialize(AUDIO_OUTPUT_SYNCHRONOUS, 0, nullptr,
                          espeakINITIALIZE_DONT_EXIT | espeakINITIALIZE_PHONEME_EVENTS | espeakINITIALIZE_PHONEME_IPA);
    if (rate <= 0) throw Error(phrase("eSpeak NG has no voices. Install the package espeak-ng-data."));
    rate_ = rate;
  }

  /// With the voice that was last set, at the rate and pitch of `manner`.
  Utterance say(const std::string& text, const SyntheticVoice& manner) const {
    espeak_SetParameter(espeakRATE, manner.words_per_minute, 0);
    espeak_SetParameter(espeakPITCH, manner.pitch, 0);
    espeak_SetSynthCallback(collect_speech);
    Utterance utterance{.speech = {.rate = rate_}};
    espeak_Synth(text.c_str(), text.size() + 1, 0, POS_CHARACTER, 0, espeakCHARS_UTF8 | espeakENDPAUSE, nullptr,
                 &utterance);
    return utterance;
  }

 private:
  static std::mutex& mutex() {
    static std::mutex speaking;
    return speaking;
  }

  std::scoped_lock<std::mutex> lock_;
  int rate_ = 0;
};

/// eSpeak NG reports a stop at its burst.
Ticks start_of_silence_before(const Speech& speech, Ticks time) {
  constexpr Ticks kLongestClosure = 100ms;
  constexpr float kSilence = 0.004F;
  const std::int64_t earliest = std::max<std::int64_t>(0, sample_at(time - kLongestClosure, speech.rate));
  std::int64_t sample = std::min(sample_at(time, speech.rate), std::ssize(speech.samples));
  while (sample > earliest && std::abs(speech.samples[static_cast<std::size_t>(sample - 1)]) < kSilence) --sample;
  return time_of_sample(sample, speech.rate);
}

/// It makes an l or r as part of the vowel before it, and reports it only at the end.
void lengthen_brief_phones(std::vector<SpokenPhone>& phones) {
  constexpr Ticks kShortest = 50ms;
  for (std::size_t index = phones.size(); index-- > 1;) {
    TimeSpan& before = phones[index - 1].span;
    TimeSpan& span = phones[index].span;
    if (before.end != span.start) continue;
    before.end = span.start = std::min(span.start, std::max(span.end - kShortest, (before.start + span.end) / 2));
  }
}

}  // namespace

Speech synthesise(const std::string& text, const SyntheticVoice& voice) {
  const Espeak espeak;
  const std::string name = voice.accent + "+" + voice.variant;
  if (espeak_SetVoiceByName(name.c_str()) != EE_OK)
    throw Error(phrase("eSpeak NG has no voice {}. Install the package espeak-ng-data.", name));
  return espeak.say(text, voice).speech;
}

std::vector<Language> spoken_languages() {
  const Espeak espeak;
  std::vector<Language> languages;
  for (const espeak_VOICE** voice = espeak_ListVoices(nullptr); *voice != nullptr; ++voice) {
    const std::string code = fold_case((*voice)->languages + 1);  // After a byte of priority.
    if (std::ranges::count(languages, code, &Language::code) == 0) languages.push_back({code, (*voice)->name});
  }
  return languages;
}

Pronunciation pronounce(std::span<const std::string> words, const std::string& language) {
  std::string text;
  std::vector<int> word_ends;
  word_ends.reserve(words.size());
  for (const std::string& word : words) {
    // Without the zero-width space it would make one word of pairs such as "of the".
    const std::string piece = word + " \u200B";
    const auto characters = std::ranges::count_if(piece, [](char byte) { return (byte & 0xC0) != 0x80; });
    word_ends.push_back((word_ends.empty() ? 0 : word_ends.back()) + static_cast<int>(characters));
    text += piece;
  }
  const Espeak espeak;
  espeak_VOICE wanted{.languages = language.c_str()};
  if (espeak_SetVoiceByProperties(&wanted) != EE_OK) throw Error(phrase("eSpeak NG cannot pronounce “{}”.", language));
  auto [speech, events, last_position] = espeak.say(text, {});

  std::vector<SpokenPhone> phones;
  Ticks end = time_of_sample(std::ssize(speech.samples), speech.rate);
  for (std::size_t index = events.size(); index-- > 0;) {
    auto& [position, ipa, start] = events[index];
    if (!ipa.empty() && index > 0 && !events[index - 1].ipa.empty())
      start = std::max(start_of_silence_before(speech, start), events[index - 1].start);
    // A word's position may be that of the zero-width space before it.
    const auto word = std::upper_bound(word_ends.begin(), word_ends.end() - 1, position) - word_ends.begin();
    if (!ipa.empty()) phones.push_back({static_cast<std::size_t>(word), ipa, {start, end}});
    end = start;
  }
  std::ranges::reverse(phones);
  lengthen_brief_phones(phones);
  return {std::move(speech), std::move(phones)};
}

}  // namespace isogloss
