#include "core/jobs/word_ranking.h"

#include <set>

#include "core/base/phrase.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/jobs/readings.h"
#include "core/project/corpus_store.h"

namespace isogloss {
namespace {

constexpr std::size_t kFewestSayers = 5;
// The work grows with the cube of the speakers, and the memory with the speakers times the words.
constexpr std::size_t kMostSayers = 300;
constexpr std::size_t kMostRankedWords = 200;

/// Keeps those who are in just one of the first two classes, and at most `kMostSayers` of each.
void keep_two_classes(Talkers& talkers, std::uint32_t seed, const Monitor& monitor) {
  talkers.classes.resize(2);
  for (auto& takes : talkers.speakers) std::erase_if(takes, [](const Take& take) { return take.group > 1; });
  std::erase_if(talkers.speakers, std::mem_fn(&std::vector<Take>::empty));
  const std::size_t in_both = std::erase_if(talkers.speakers, [](const std::vector<Take>& takes) {
    return std::ranges::count(takes, takes[0].group, &Take::group) < std::ssize(takes);
  });
  if (in_both > 0) monitor.warn(phrase("Left out {} with recordings in both classes.", count_of(in_both, "speaker")));
  Random random = make_random(seed, Stream::Cohort);
  std::ranges::shuffle(talkers.speakers, random);
  std::array<std::size_t, 2> seen{};
  if (std::erase_if(talkers.speakers, [&](const auto& takes) { return ++seen.at(takes[0].group) > kMostSayers; }) > 0)
    monitor.warn(phrase("At most {} speakers of a class were compared, drawn at random.", kMostSayers));
}

/// Those that enough speakers of both classes say.
std::vector<RankedWord> common_words(const Talkers& talkers, const Monitor& monitor) {
  std::map<std::string_view, std::array<std::size_t, 2>> sayers;
  for (const auto& takes : talkers.speakers) {
    std::set<std::string_view> said;
    for (const Take& take : takes) {
      for (const Annotation& item : take.intervals) said.insert(item.text);
    }
    for (const std::string_view text : said) ++sayers[text].at(takes[0].group);
  }
  std::vector<RankedWord> words;
  for (const auto& [text, counts] : sayers) {
    if (std::ranges::min(counts) >= kFewestSayers) words.push_back({std::string(text), counts});
  }
  if (words.size() > kMostRankedWords) {
    monitor.warn(phrase("Only the {} commonest of {} words were tried.", kMostRankedWords, words.size()));
    std::ranges::stable_sort(words, std::greater(),
                             [](const RankedWord& word) { return std::ranges::min(word.speakers); });
    words.resize(kMostRankedWords);
  }
  return words;
}

/// Adds the mean frame of the first half of a word and that of its second, side by side.
void add_saying(const Frames& frames, FrameRange range, std::vector<float>& sum) {
  const std::size_t width = frames.directions.width();
  const std::size_t half = (range.end - range.first + 1) / 2;
  sum.resize(2 * width);
  for (std::size_t step = 0; step < 2 * half; ++step) {
    const std::size_t frame = step < half ? range.first + step : range.end - 2 * half + step;
    const float gain = frames.directions.scale(frame) / static_cast<float>(half);
    const auto part = std::span(sum).subspan(step < half ? 0 : width, width);
    std::ranges::transform(part, frames.directions.row(frame), part.begin(),
                           [gain](float total, std::int8_t value) { return total + gain * static_cast<float>(value); });
  }
}

/// By a word's place, the mean of all of one speaker's sayings of it.
using SpeakersWords = std::map<std::size_t, Directions>;

SpeakersWords hear_speaker(std::span<const Take> takes, const std::map<std::string_view, std::size_t>& places,
                           const std::function<Frames(const Recording&)>& load) {
  std::map<std::size_t, std::vector<float>> sums;
  for (const Take& take : takes) {
    const Frames frames = load(*take.recording);
    for (const Annotation& item : take.intervals) {
      const FrameRange range = frames.within(item.span);
      const auto place = places.find(item.text);
      if (place != places.end() && range.first < range.end) add_saying(frames, range, sums[place->second]);
    }
  }
  SpeakersWords heard;
  for (const auto& [word, sum] : sums) heard.emplace(word, Directions(sum.size())).first->second.add(sum);
  return heard;
}

Sayings gather_sayings(std::span<const SpeakersWords> heard, std::size_t word) {
  Sayings sayings;
  for (std::size_t speaker = 0; speaker < heard.size(); ++speaker) {
    const auto found = heard[speaker].find(word);
    if (found == heard[speaker].end()) continue;
    const Directions& said = found->second;
    if (sayings.speakers.empty()) sayings.vectors = Matrix(0, said.width());
    sayings.speakers.push_back(speaker);
    std::ranges::transform(said.row(0), sayings.vectors.add_row().begin(),
                           [gain = said.scale(0)](std::int8_t value) { return gain * static_cast<float>(value); });
  }
  return sayings;
}

}  // namespace

std::string WordRanking::verdict() const {
  const auto beyond = static_cast<std::size_t>(std::ranges::count_if(words, &RankedWord::is_beyond_chance));
  if (beyond == 0) {
    return phrase(
        "None of the {} tried tells {} from {} better than the best would by chance, so their order "
        "means little.",
        words.size(), classes[0], classes[1]);
  }
  return phrase(
      "{} of the {} tried {} {} from {} better than the best would by chance. Listen before you "
      "believe it: a microphone or a room can separate classes too.",
      beyond, words.size(), beyond == 1 ? "tells" : "tell", classes[0], classes[1]);
}

Sheet WordRanking::numbers() const {
  Sheet sheet{{"text", "separation", "p_value", fmt::format("speakers of {}", classes[0]),
               fmt::format("speakers of {}", classes[1])}};
  for (const auto& [text, speakers, separation] : words) {
    sheet.push_back({text, separation.area, separation.p_value, static_cast<double>(speakers[0]),
                     static_cast<double>(speakers[1])});
  }
  return sheet;
}

WordRanking rank_words(const Project& project, const RankingRequest& request, const Monitor& monitor) {
  const Corpus corpus = load_corpus(project);
  const std::vector<Tier> tiers = load_tiers(project);
  Talkers talkers = find_talkers(corpus, tiers, request.talkers);
  if (talkers.classes.size() < 2 || request.talkers.classes.size() > 2)
    throw Error(phrase("Words are ranked for two classes at a time. Choose two different ones."));
  keep_two_classes(talkers, request.seed, monitor);
  WordRanking ranking{.classes = talkers.classes};
  const std::vector<RankedWord> common = common_words(talkers, monitor);
  const std::string too_few = phrase(
      "Nothing in the tier “{}” is said by {} speakers of both {} and {}. Choose larger classes, or the tier of "
      "phones.",
      request.talkers.tier, kFewestSayers, ranking.classes[0], ranking.classes[1]);
  if (common.empty()) throw Error(too_few);

  const Readings readings = find_readings(corpus, tiers, {}, {.stop = monitor.stop});
  const FrameLoader loader(request.frames, readings.bandwidth_hz(), FrameUse::RankingWords, monitor);
  ranking.model = loader.model();
  std::map<std::string_view, std::size_t> places;
  for (const RankedWord& word : common) places.emplace(word.text, places.size());
  std::vector<SpeakersWords> heard(talkers.speakers.size());
  for_each_readable(heard.size(), monitor, phrase("Listening to each word"), [&](std::size_t speaker) {
    heard[speaker] = hear_speaker(talkers.speakers[speaker], places, [&](const Recording& recording) {
      return loader.load(readings.excerpts[*readings.find(recording.id)], monitor.stop);
    });
  });

  std::vector<std::size_t> groups(heard.size());
  std::ranges::transform(talkers.speakers, groups.begin(), [](const auto& takes) { return takes[0].group; });
  // Some sayings are too quiet to have any frame, so the speakers are counted again.
  std::vector<std::size_t> tried;
  for (std::size_t word = 0; word < common.size(); ++word) {
    RankedWord counted{.text = common[word].text};
    for (std::size_t speaker = 0; speaker < heard.size(); ++speaker)
      counted.speakers.at(groups[speaker]) += heard[speaker].count(word);
    if (std::ranges::min(counted.speakers) < kFewestSayers) continue;
    tried.push_back(word);
    ranking.words.push_back(std::move(counted));
  }
  if (tried.empty()) throw Error(too_few);
  const std::vector<Separation> separations = separate_groups(
      groups, tried.size(), [&](std::size_t turn) { return gather_sayings(heard, tried[turn]); }, request.seed,
      monitor);
  for (std::size_t turn = 0; turn < tried.size(); ++turn) ranking.words[turn].separation = separations[turn];
  std::ranges::stable_sort(ranking.words, {}, [](const RankedWord& word) {
    return std::pair(word.separation.p_value, -word.separation.area);
  });
  return ranking;
}

}  // namespace isogloss
