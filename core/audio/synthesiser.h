#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/ticks.h"

namespace isogloss {

struct SyntheticVoice {
  /// eSpeak NG's names, such as "en-gb-scotland" and "f3".
  std::string accent;
  std::string variant;
  int words_per_minute = 175;
  /// From 0 to 100.
  int pitch = 50;
};

struct Speech {
  std::vector<float> samples;
  int rate = 0;
};

/// Speaks with eSpeak NG. Calls from several threads take turns.
Speech synthesise(const std::string& text, const SyntheticVoice& voice);

struct Language {
  /// Such as "en-us".
  std::string code;
  std::string name;
};

/// Those that eSpeak NG can pronounce.
std::vector<Language> spoken_languages();

struct SpokenPhone {
  /// Its place among the words.
  std::size_t word = 0;
  std::string ipa;
  TimeSpan span;
};

struct Pronunciation {
  Speech speech;
  /// In order. A stop begins with its closure. Some words, such as a dash, have none.
  std::vector<SpokenPhone> phones;
};

/// Says the words as one text. They keep their punctuation, and hold no spaces.
Pronunciation pronounce(std::span<const std::string> words, const std::string& language);

}  // namespace isogloss
