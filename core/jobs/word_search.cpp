#include "core/jobs/word_search.h"

#include <map>

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/jobs/readings.h"
#include "core/project/corpus_store.h"

namespace isogloss {
namespace {

using namespace std::chrono_literals;

constexpr Ticks kLongestSought = 10s;

/// Between the first and the last half of a frame lies any pause that it reaches across.
std::vector<TimeSpan> stretches_of(const Frames& frames, FrameRange range, Ticks longest_pause) {
  std::vector<TimeSpan> stretches;
  for (std::size_t frame = range.first; frame < range.end; ++frame) {
    const TimeSpan whole = frames.times[frame];
    const Ticks half = std::min<Ticks>(whole.length() / 2, 20ms);
    for (const TimeSpan part : {TimeSpan{whole.start, whole.start + half}, TimeSpan{whole.end - half, whole.end}}) {
      if (stretches.empty() || part.start - stretches.back().end > longest_pause) stretches.push_back(part);
      stretches.back().end = part.end;
    }
  }
  return stretches;
}

/// What is looked for.
class SoughtWord {
 public:
  SoughtWord(Frames frames, TimeSpan span) : frames_(std::move(frames)), range_(frames_.within(span)), span_(span) {
    if (range_.first == range_.end) return;
    // Frames leave out what is quiet, such as a weak f, so hits get the same margins as the selection.
    constexpr Ticks kWidestMargin = 100ms;
    lead_ = std::clamp(frames_.times[range_.first].start - span.start, Ticks{}, kWidestMargin);
    tail_ = std::clamp(span.end - frames_.times[range_.end - 1].end, Ticks{}, kWidestMargin);
  }

  bool is_heard() const { return range_.first < range_.end; }

  std::vector<WordHit> find_in(const Recording& recording, const Frames& frames, std::size_t most) const {
    std::vector<WordHit> hits;
    for (const Match& match : find_matches(frames_.directions, range_, frames.directions, most)) {
      const Ticks longest_pause = std::max<Ticks>(200ms, span_.length() / 2);
      const TimeSpan span = std::ranges::max(stretches_of(frames, match.frames, longest_pause), {}, &TimeSpan::length);
      hits.push_back({recording.id,
                      {std::max(span.start - lead_, Ticks{}), std::min(span.end + tail_, recording.audio.duration)},
                      match.likeness});
    }
    return hits;
  }

 private:
  Frames frames_;
  FrameRange range_;
  TimeSpan span_;
  Ticks lead_{};
  Ticks tail_{};
};

}  // namespace

WordHits search_word(const Project& project, const SearchRequest& request, const Monitor& monitor) {
  if (request.span.empty()) throw Error(phrase("Select the word to look for first: it must end after it starts."));
  if (request.span.length() > kLongestSought)
    throw Error(phrase("The stretch to look for is longer than 10 seconds. Select one word or a short phrase."));
  const Corpus corpus = load_corpus(project);
  const Readings readings = find_readings(corpus, load_tiers(project), {}, monitor);
  const auto own = readings.find(request.recording);
  if (!own)
    throw Error(phrase("The recording with the word has no sound that may be heard. Choose the word in another."));
  if (readings.recordings.size() < 2) throw Error(phrase("There is no other recording to search. Import some first."));

  const FrameLoader loader(request.frames, readings.bandwidth_hz(), FrameUse::FindingWords, monitor);
  const SoughtWord word(loader.load(readings.excerpts[*own], monitor.stop), request.span);
  if (!word.is_heard()) {
    throw Error(phrase("From {:.2f} to {:.2f} s, {} has a pause or nothing that may be heard. Select a spoken word.",
                       to_seconds(request.span.start), to_seconds(request.span.end), readings.recordings[*own]->name));
  }
  std::vector<std::vector<WordHit>> found(readings.recordings.size());
  for_each_readable(found.size(), monitor, phrase("Listening for the word"), [&](std::size_t index) {
    if (index == *own) return;
    found[index] = word.find_in(*readings.recordings[index], loader.load(readings.excerpts[index], monitor.stop),
                                request.per_recording);
  });

  const Ticks duration = readings.recordings[*own]->audio.duration;
  WordHits result{loader.model(), {{request.recording, {request.span.start, std::min(request.span.end, duration)}}}};
  for (const auto& hits : found) result.hits.insert(result.hits.end(), hits.begin(), hits.end());
  std::ranges::stable_sort(result.hits.begin() + 1, result.hits.end(), std::greater(), &WordHit::likeness);
  return result;
}

TierSwap store_hits(Project& project, const WordHits& found, const std::string& tier, const std::string& text,
                    const Monitor& monitor) {
  const std::string name = model_tier_name(tier);
  const std::string label = tidy_text(text);
  if (label.empty()) throw Error(phrase("The hits need a text, such as the word itself."));
  std::map<RecordingId, std::vector<Annotation>> annotations;
  for (const WordHit& hit : found.hits) annotations[hit.recording].push_back({.span = hit.span, .text = label});
  std::vector<Tier> tiers;
  for (const Recording& recording : load_corpus(project).recordings)
    tiers.push_back({.recording = recording.id, .name = name, .annotations = std::move(annotations[recording.id])});
  return store_model_tiers(project, std::move(tiers), found.model, monitor, label);
}

}  // namespace isogloss
