#pragma once

#include <string>
#include <vector>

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

}  // namespace isogloss
