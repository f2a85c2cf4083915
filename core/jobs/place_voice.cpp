#include "core/jobs/place_voice.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "core/base/phrase.h"
#include "core/base/spans.h"
#include "core/features/speech_detection.h"
#include "core/jobs/quiz.h"
#include "core/project/corpus_store.h"

namespace isogloss {

std::vector<RunRecording> nearest_speakers(const RunResults& results, const Corpus& corpus,
                                           std::span<const float> probabilities, std::size_t count) {
  std::vector<RunRecording> nearest = playable_held_out(results, corpus);
  std::ranges::stable_sort(nearest, std::greater(), [&](const RunRecording& item) {
    return std::inner_product(probabilities.begin(), probabilities.end(), item.held_out->probabilities.begin(), 0.0,
                              std::plus(), [](double one, double other) { return std::sqrt(one * other); });
  });
  std::set<std::size_t> seen;
  std::erase_if(nearest, [&](const RunRecording& item) { return !seen.insert(item.speaker_number).second; });
  nearest.resize(std::min(count, nearest.size()));
  return nearest;
}

PlacedVoice place_voice(const Project& project, const Run& run, const Path& file, const Monitor& monitor) {
  constexpr std::size_t kSpeakersShown = 5;
  monitor.report(phrase("Listening"), 0);
  if (total_length(detect_speech({.path = file}, kDefaultSpeechThreshold, monitor.stop)) < std::chrono::seconds(1))
    throw Error(phrase("Hardly any speech was heard. Move closer to the microphone, and talk for about ten seconds."));
  PlacedVoice voice{.prediction = predict_files(project, run, std::array{file}, monitor).front()};
  voice.speakers = nearest_speakers(load_results(project, run), load_corpus(project), voice.prediction.probabilities,
                                    kSpeakersShown);
  return voice;
}

}  // namespace isogloss
