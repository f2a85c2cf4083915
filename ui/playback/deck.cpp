#include "ui/playback/deck.h"

#include "core/base/error.h"
#include "ui/base/qt_text.h"

namespace isogloss::ui {
namespace {

constexpr int kFirstGrowthMilliseconds = 15;
constexpr int kSlowestGrowthMilliseconds = 200;

}  // namespace

Deck::Deck() {
  // Soon at first, for the opening view; then seldom, for the overview.
  connect(&growth_timer_, &QTimer::timeout, this, [this] {
    growth_timer_.setInterval(std::min(2 * growth_timer_.interval(), kSlowestGrowthMilliseconds));
    emit sound_grew();
  });
  connect(&decoding_, &LatestTask::failed, this, &Deck::fail);
}

void Deck::load(const Path& path, const AudioInfo& info) {
  if (sound_ && sound_->source().path == path && sound_->info().duration == info.duration && problem_.isEmpty()) return;
  emit ejecting();
  select({});
  open(path, info);
  emit sound_changed();
}

void Deck::set_channel(std::optional<int> channel) {
  channel_ = channel;
  if (const auto shown = sound_) open(shown->source().path, shown->info());
  emit sound_grew();
}

void Deck::open(const Path& path, const AudioInfo& info) {
  const AudioSource source{.path = path,
                           .channel = info.channels > 1 && channel_ < info.channels ? channel_ : std::nullopt};
  const std::string stamp = file_stamp(path);
  const bool is_kept =
      last_ && last_->source().path == path && last_->source().channel == source.channel && last_stamp_ == stamp;
  const auto kept = is_kept ? last_ : nullptr;
  close();
  stamp_ = stamp;
  if (path.empty()) return fail(tr("This row has no audio yet. Import its recording on the Corpus page."));
  try {
    sound_ = is_kept ? kept : std::make_shared<Sound>(source, info);
  } catch (const std::exception& failure) {
    return fail(qt(describe_failure(failure)));
  }
  is_decoded_ = is_kept;
  if (is_kept) return;
  growth_timer_.start(kFirstGrowthMilliseconds);
  decoding_.request([this, sound = sound_](const std::stop_token& stop) {
    sound->decode(stop);
    return [this] {
      is_decoded_ = true;
      growth_timer_.stop();
      emit sound_grew();
    };
  });
}

void Deck::close() {
  player_.stop();
  decoding_.cancel();
  growth_timer_.stop();
  if (std::exchange(is_decoded_, false)) std::tie(last_, last_stamp_) = std::tie(sound_, stamp_);
  sound_.reset();
  problem_.clear();
}

void Deck::eject() {
  select({});
  close();
  emit sound_changed();
}

void Deck::fail(const QString& problem) {
  growth_timer_.stop();
  problem_ = problem;
  if (player_.is_playing()) emit player_.failed(problem);
  player_.stop();
  emit sound_grew();
}

void Deck::select(TimeSpan span) {
  if (std::exchange(selection_, span) != span) emit selection_changed();
}

void Deck::set_style(PlayStyle style) {
  const bool is_same = style.loops == style_.loops && style.speed == style_.speed && !style.filter == !style_.filter;
  style_ = std::move(style);
  const auto position = player_.position();
  if (is_same || !position || player_.is_played_out()) return;
  const TimeSpan whole = played_;
  play(style_.loops ? whole : TimeSpan{*position, whole.end});
  played_ = whole;
}

void Deck::play() {
  play(selection_.empty() ? TimeSpan{selection_.start < duration() ? selection_.start : Ticks{}, duration()}
                          : selection_);
}

void Deck::play(TimeSpan span) {
  if (!problem_.isEmpty()) return emit player_.failed(problem_);
  if (!sound_) return;
  played_ = {std::max(span.start, Ticks{}), std::min(span.end, duration())};
  Programme programme{.spans = {played_}, .loops = style_.loops, .speed = style_.speed};
  // Someone who asks to hear a pause gets the pause.
  if (auto kept = style_.filter ? style_.filter(played_) : std::vector<TimeSpan>{}; !kept.empty())
    programme.spans = std::move(kept);
  player_.play(sound_, programme);
}

}  // namespace isogloss::ui
