#include "core/jobs/vowel_space.h"

#include <array>

#include "core/audio/clips.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/features/extract.h"
#include "core/features/voice_tracks.h"
#include "core/jobs/measure_intervals.h"
#include "core/jobs/readings.h"
#include "core/project/corpus_store.h"
#include "core/project/voice_ranges.h"

namespace isogloss {
namespace {

using namespace std::chrono_literals;

/// A shorter one never reaches its target.
constexpr Ticks kShortestVowel = 50ms;
constexpr std::size_t kFewestVowels = 3;
/// As a share of the speaker's formant ceiling: 1,210 Hz by default.
constexpr double kHighestF1 = 0.22;

/// A text and a class.
using VowelKey = std::pair<std::string, std::size_t>;

struct PairSpread {
  FormantPair mean;
  FormantPair deviation;
};

PairSpread spread_of_pairs(std::span<const FormantPair> pairs) {
  PairSpread spread;
  const auto count = static_cast<double>(pairs.size());
  for (const auto formant : {&FormantPair::f1, &FormantPair::f2}) {
    for (const FormantPair& pair : pairs) spread.mean.*formant += pair.*formant / count;
    double squares = 0;
    for (const FormantPair& pair : pairs) squares += std::pow(pair.*formant - spread.mean.*formant, 2);
    spread.deviation.*formant = std::sqrt(squares / std::max(count - 1, 1.0));
  }
  return spread;
}

FormantPair median_of_pairs(std::span<const FormantPair> pairs) {
  FormantPair median;
  std::vector<double> values(pairs.size());
  for (const auto formant : {&FormantPair::f1, &FormantPair::f2}) {
    std::ranges::transform(pairs, values.begin(), formant);
    std::ranges::sort(values);
    median.*formant = (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
  }
  return median;
}

/// A speaker's vowels as one formant ceiling finds them.
struct CeilingTrial {
  double ceiling = 0;
  std::map<VowelKey, std::vector<FormantPair>> tokens;

  void add(const VowelKey& key, const Clip& clip, TimeSpan steady) {
    const TimeGrid grid{steady.start, kTrackStep, static_cast<std::size_t>(steady.length() / kTrackStep) + 1};
    std::vector<Formants> track = formant_track(clip.view(), grid, {.formant_ceiling = ceiling});
    // Where F1 was missed, F2 stands in its place.
    std::erase_if(track, [&](const Formants& frame) { return frame[0] > kHighestF1 * ceiling; });
    const auto f1 = median_formant(track, 0);
    const auto f2 = median_formant(track, 1);
    if (f1 && f2) tokens[key].push_back({*f1, *f2});
  }

  /// How far apart the sayings of one vowel lie. A wrong ceiling finds false formants in some of them.
  double scatter() const {
    double sum = 0;
    double count = 1e-9;
    for (const auto& [key, pairs] : tokens) {
      const FormantPair median = median_of_pairs(pairs);
      for (const auto [f1, f2] : pairs) sum += std::abs(std::log(f1 / median.f1)) + std::abs(std::log(f2 / median.f2));
      count += static_cast<double>(pairs.size() - 1);
    }
    return sum / count;
  }
};

void measure_take(const Take& take, std::span<CeilingTrial> trials, const std::stop_token& stop) {
  constexpr Ticks kHalfWindow = 30ms;
  std::vector<TimeSpan> spans(take.intervals.size());
  std::ranges::transform(take.intervals, spans.begin(), [&](const Annotation& item) {
    return TimeSpan{steady_part(item.span).start - kHalfWindow, steady_part(item.span).end + kHalfWindow};
  });
  // No higher than the sound reaches, or formants would be looked for where there are none.
  const int rate = choose_front_end(FeatureKind::SpeechLogMel, take.recording->audio.bandwidth_hz).rate;
  const std::vector<Clip> clips = read_clips(take.recording->path, spans, rate, stop);
  for (std::size_t index = 0; index < clips.size(); ++index) {
    const Annotation& item = take.intervals[index];
    for (CeilingTrial& trial : trials) trial.add({item.text, take.group}, clips[index], steady_part(item.span));
  }
}

/// None if the speaker has too few different vowels to be normalised. Each vowel counts once, however common it is.
std::vector<ClassVowel> measure_speaker(std::span<const Take> takes, const VoiceRange& range,
                                        const std::stop_token& stop) {
  std::vector<CeilingTrial> trials{{.ceiling = range.formant_ceiling}};
  // Unless someone has set the ceiling, those for a long and a short vocal tract are tried too.
  if (range.formant_ceiling == VoiceRange().formant_ceiling)
    trials.insert(trials.end(), {{.ceiling = 5000}, {.ceiling = 6200}});
  for (const Take& take : takes) measure_take(take, trials, stop);
  const auto& tokens = std::ranges::min_element(trials, {}, &CeilingTrial::scatter)->tokens;
  std::vector<ClassVowel> vowels;
  std::vector<FormantPair> medians;
  std::size_t kinds = 0;
  for (const auto& [key, pairs] : tokens) {
    kinds += vowels.empty() || vowels.back().text != key.first ? 1 : 0;
    medians.push_back(median_of_pairs(pairs));
    vowels.push_back({.text = key.first, .group = key.second, .tokens = pairs.size(), .hz = medians.back()});
  }
  const auto [mean, deviation] = spread_of_pairs(medians);
  if (kinds < kFewestVowels || deviation.f1 == 0 || deviation.f2 == 0) return {};
  for (ClassVowel& vowel : vowels)
    vowel.normalised = {(vowel.hz.f1 - mean.f1) / deviation.f1, (vowel.hz.f2 - mean.f2) / deviation.f2};
  return vowels;
}

ClassVowel mean_of_speakers(std::span<const ClassVowel> said) {
  ClassVowel mean{.text = said[0].text, .group = said[0].group, .speakers = said.size()};
  std::vector<FormantPair> pairs(said.size());
  std::ranges::transform(said, pairs.begin(), &ClassVowel::hz);
  mean.hz = spread_of_pairs(pairs).mean;
  std::ranges::transform(said, pairs.begin(), &ClassVowel::normalised);
  const auto [centre, deviation] = spread_of_pairs(pairs);
  mean.normalised = centre;
  const double root = std::sqrt(static_cast<double>(said.size()));
  mean.error = {deviation.f1 / root, deviation.f2 / root};
  for (const ClassVowel& vowel : said) mean.tokens += vowel.tokens;
  return mean;
}

}  // namespace

bool is_vowel(const std::string& phone) {
  constexpr std::array kLetters{"a", "e", "i", "o", "u", "y", "æ", "ɐ", "ɑ", "ɒ", "ɔ", "ə",
                                "ɘ", "ɚ", "ɛ", "ɜ", "ɝ", "ɞ", "ɤ", "ɨ", "ɪ", "ɯ", "ɵ", "ø",
                                "œ", "ɶ", "ʉ", "ʊ", "ʌ", "ʏ", "ᵻ", "ã", "ẽ", "ĩ", "õ", "ũ"};
  // ARPAbet's syllabic consonants and pause, and eSpeak NG's syllabic l.
  constexpr std::array kOthers{"el", "em", "en", "eng", "epi", "əl"};
  const std::string folded = fold_case(phone);
  return std::ranges::count(kOthers, folded) == 0 &&
         std::ranges::any_of(kLetters, [&](const char* letter) { return folded.starts_with(letter); });
}

Sheet VowelSpace::numbers() const {
  Sheet sheet{{"vowel", "class", "speakers", "tokens", "f1_hz", "f2_hz", "f1_normalised", "f2_normalised",
               "f1_standard_error", "f2_standard_error"}};
  for (const auto& [text, group, speakers, tokens, hz, normalised, error] : vowels) {
    sheet.push_back({text, classes[group], static_cast<double>(speakers), static_cast<double>(tokens), hz.f1, hz.f2,
                     normalised.f1, normalised.f2, speakers > 1 ? error.f1 : SheetCell(),
                     speakers > 1 ? error.f2 : SheetCell()});
  }
  return sheet;
}

VowelSpace measure_vowels(const Project& project, const VowelRequest& request, const Monitor& monitor) {
  const Corpus corpus = load_corpus(project);
  Talkers talkers = find_talkers(corpus, load_tiers(project), request.talkers);
  const auto is_listed = [&](const std::string& text) {
    return std::ranges::count(request.texts, text, tidy_text) > 0;
  };
  std::vector<VoiceRange> ranges;
  ranges.reserve(talkers.speakers.size());
  for (auto& takes : talkers.speakers) {
    ranges.push_back(load_voice_range(project, corpus.speaker_of(*takes[0].recording)));
    // A "y" is a vowel in the IPA, but a consonant in ARPAbet, which has no letters beyond ASCII.
    for (Take& take : takes) {
      const bool is_arpabet = std::ranges::all_of(take.intervals, [](const Annotation& item) {
        return std::ranges::all_of(item.text, [](unsigned char byte) { return byte < 0x80; });
      });
      std::erase_if(take.intervals, [&](const Annotation& item) {
        const bool counts = is_vowel(item.text) && !(is_arpabet && fold_case(item.text) == "y");
        return item.span.length() < kShortestVowel || !(counts || is_listed(item.text));
      });
    }
  }
  std::vector<std::optional<std::vector<ClassVowel>>> measured(ranges.size());
  for_each_readable(measured.size(), monitor, phrase("Measuring vowels"), [&](std::size_t speaker) {
    measured[speaker] = measure_speaker(talkers.speakers[speaker], ranges[speaker], monitor.stop);
  });

  std::map<VowelKey, std::vector<ClassVowel>> said;
  std::size_t unfit = 0;
  for (const auto& vowels : measured) {
    if (!vowels) continue;
    unfit += vowels->empty() ? 1 : 0;
    for (const ClassVowel& vowel : *vowels) {
      if (request.texts.empty() || is_listed(vowel.text)) said[{vowel.text, vowel.group}].push_back(vowel);
    }
  }
  if (said.empty()) {
    throw Error(
        phrase("No speaker has {} different vowels of 50 ms or more in the tier “{}”{}. Choose a tier of "
               "phones in the IPA or ARPAbet, or name the vowels' texts.",
               kFewestVowels, request.talkers.tier, request.texts.empty() ? "" : ", and one of those named"));
  }
  if (unfit > 0)
    monitor.warn(phrase("Left out {} with too few different vowels to normalise.", count_of(unfit, "speaker")));
  VowelSpace space{.classes = std::move(talkers.classes)};
  space.vowels.reserve(said.size());
  for (const auto& [key, speakers] : said) space.vowels.push_back(mean_of_speakers(speakers));
  return space;
}

}  // namespace isogloss
