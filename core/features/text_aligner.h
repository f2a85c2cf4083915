#pragma once

// Aligns a text with a recording, by comparing the recording with eSpeak NG's reading of it as an encoder hears both.

#include "core/audio/stream.h"
#include "core/base/written_words.h"
#include "core/dsp/passage_follower.h"
#include "core/features/encoder.h"

namespace isogloss {

struct TimedText {
  std::string text;
  /// In the file.
  TimeSpan span;
};

struct AlignedText {
  std::vector<TimedText> words;
  std::vector<TimedText> phones;
  /// Each is a point: where the word would have been.
  std::vector<TimedText> skipped;
  /// How like the synthetic reading the words are, from about 0.2 for other words to 0.5.
  float likeness = 0;
};

/// Several threads may use one at once.
class TextAligner {
 public:
  /// Nothing above half of `rate` is heard. The encoder must outlive this.
  TextAligner(std::span<const WrittenWord> words, const std::string& language, int rate, const Encoder& encoder,
              const std::stop_token& stop);

  AlignedText align(const AudioSource& source, const std::stop_token& stop) const;

 private:
  int rate_;
  const Encoder* encoder_;
  /// Of the words that have any sound.
  std::vector<std::string> labels_;
  std::vector<std::string> phones_;
  PassageSound sound_;
};

}  // namespace isogloss
