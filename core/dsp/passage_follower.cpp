#include "core/dsp/passage_follower.h"

#include <algorithm>
#include <limits>

namespace isogloss {
namespace {

// A frame scores its cosine with what is expected. These are on that scale.
constexpr float kOtherTalkScore = 0.17F;
constexpr float kQuietBonus = 0.2F;
constexpr double kSkippedHalfCost = 0.1;
constexpr double kSkippedWordCost = 0.4;
/// High enough that a stop's closure is no pause.
constexpr double kGapCost = 0.6;
/// For each frame of a gap within the passage, so that its first and last words are not found far off in other talk.
constexpr double kDelayCost = 0.004;

constexpr std::uint32_t kNoPhone = std::numeric_limits<std::uint32_t>::max();

}  // namespace

PassageFollower::PassageFollower(const PassageSound& passage)
    : passage_(&passage),
      halves_(passage.halves.size()),
      gaps_(passage.first_phones.size()),
      doors_(gaps_.size()),
      cosines_(std::max(halves_.size(), passage.silences.size())) {
  gaps_.front().score = 0;
}

PassageFollower::Path PassageFollower::stepped(Path path, std::size_t phone) {
  steps_.push_back({path.last_step, static_cast<std::uint32_t>(phone), frame_});
  path.last_step = static_cast<std::uint32_t>(steps_.size() - 1);
  return path;
}

PassageFollower::Path PassageFollower::leaving(std::size_t phone) const {
  Path early = halves_[2 * phone];
  early.score -= kSkippedHalfCost;
  return early.score > halves_[2 * phone + 1].score ? early : halves_[2 * phone + 1];
}

void PassageFollower::pass_between_words() {
  doors_.front() = gaps_.front();
  for (std::size_t word = 1; word < gaps_.size(); ++word) {
    Path arriving = doors_[word - 1];
    arriving.score -= kSkippedWordCost;
    if (const Path said = leaving(passage_->first_phones[word] - 1); said.score > arriving.score) arriving = said;
    doors_[word] = arriving.score > gaps_[word].score ? arriving : gaps_[word];
    arriving.score -= kGapCost;
    if (arriving.score > gaps_[word].score) gaps_[word] = stepped(arriving, kNoPhone);
  }
}

void PassageFollower::advance_phone(std::size_t phone, const Path& entering) {
  Path& first = halves_[2 * phone];
  Path& second = halves_[2 * phone + 1];
  if (first.score > second.score) second = first;
  if (entering.score > first.score) {
    first = stepped(entering, phone);
    if (first.score - kSkippedHalfCost > second.score)
      second = {first.score - kSkippedHalfCost, first.cosines, first.last_step};
  }
  for (const std::size_t half : {2 * phone, 2 * phone + 1}) {
    halves_[half].score += cosines_[half];
    halves_[half].cosines += cosines_[half];
  }
}

void PassageFollower::hear(const Directions& frames, std::size_t frame, bool is_quiet) {
  pass_between_words();
  const auto silences = std::span(cosines_).first(passage_->silences.size());
  write_cosines(frames, frame, passage_->silences, silences);
  const float gap_score = std::max(std::ranges::max(silences) + (is_quiet ? kQuietBonus : 0), kOtherTalkScore);
  for (std::size_t gap = 0; gap < gaps_.size(); ++gap)
    gaps_[gap].score += gap_score - (gap == 0 || gap + 1 == gaps_.size() ? 0 : kDelayCost);

  write_cosines(frames, frame, passage_->halves, std::span(cosines_).first(halves_.size()));
  for (std::size_t word = 0; word + 1 < gaps_.size(); ++word) {
    // Backwards, so that each phone is entered from the one before as that was at the last frame.
    const std::size_t first = passage_->first_phones[word];
    for (std::size_t phone = passage_->first_phones[word + 1]; phone-- > first;)
      advance_phone(phone, phone == first ? doors_[word] : leaving(phone - 1));
  }
  ++frame_;
  constexpr std::size_t kSpareSteps = 100'000;
  if (steps_.size() > 2 * live_steps_ + kSpareSteps + 10 * halves_.size()) drop_dead_steps();
}

void PassageFollower::drop_dead_steps() {
  // First 1 for each step that some path leads back through, then its new place.
  std::vector<std::uint32_t> places(steps_.size());
  for (const auto* paths : {&halves_, &gaps_}) {
    for (const Path& path : *paths) places[path.last_step] = 1;
  }
  for (std::size_t step = steps_.size(); step-- > 1;) places[steps_[step].previous] |= places[step];
  places.front() = 0;
  live_steps_ = 1;
  for (std::size_t step = 1; step < steps_.size(); ++step) {
    if (places[step] == 0) continue;
    places[step] = static_cast<std::uint32_t>(live_steps_);
    steps_[live_steps_++] = {places[steps_[step].previous], steps_[step].phone, steps_[step].frame};
  }
  steps_.resize(live_steps_);
  for (auto* paths : {&halves_, &gaps_}) {
    for (Path& path : *paths) path.last_step = places[path.last_step];
  }
}

HeardPassage PassageFollower::finish() {
  pass_between_words();
  HeardPassage heard;
  std::size_t end = frame_;
  std::size_t frames = 0;
  for (std::uint32_t step = doors_.back().last_step; step != 0; step = steps_[step].previous) {
    if (steps_[step].phone != kNoPhone) {
      heard.phones.push_back({steps_[step].phone, {steps_[step].frame, end}});
      frames += end - steps_[step].frame;
    }
    end = steps_[step].frame;
  }
  std::ranges::reverse(heard.phones);
  heard.likeness = doors_.back().cosines / static_cast<float>(std::max<std::size_t>(frames, 1));
  return heard;
}

}  // namespace isogloss
