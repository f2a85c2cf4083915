#include "ui/playback/deck.h"

#include "core/base/error.h"
#include "ui/qt_text.h"

namespace isogloss::ui {

Deck::Deck() {
  growth_timer_.setInterval(100);
  connect(&growth_timer_, &QTimer::timeout, this, &Deck::sound_grew);
  connect(&decoding_, &LatestTask::failed, this, &Deck::fail);
}

void Deck::load(const Path& path, const AudioInfo& info) {
  if (sound_ && sound_->path() == path && problem_.isEmpty()) return;
  eject();
  try {
    sound_ = std::make_shared<Sound>(path, info);
  } catch (const std::exception& failure) {
    return fail(qt(describe_failure(failure)));
  }
  growth_timer_.start();
  decoding_.request([this, sound = sound_](const std::stop_token& stop) {
    sound->decode(stop);
    return [this] {
      growth_timer_.stop();
      emit sound_grew();
    };
  });
  emit sound_changed();
}

void Deck::eject() {
  player_.stop();
  decoding_.cancel();
  growth_timer_.stop();
  sound_.reset();
  problem_.clear();
  select({});
  emit sound_changed();
}

void Deck::fail(const QString& problem) {
  growth_timer_.stop();
  problem_ = problem;
  if (player_.is_playing()) emit player_.failed(problem);
  emit sound_grew();
}

void Deck::select(TimeSpan span) {
  if (std::exchange(selection_, span) != span) emit selection_changed();
}

void Deck::play() {
  if (!problem_.isEmpty()) return emit player_.failed(problem_);
  if (!sound_) return;
  const Ticks end = sound_->info().duration;
  player_.play(sound_,
               selection_.empty() ? TimeSpan{selection_.start < end ? selection_.start : Ticks{}, end} : selection_);
}

}  // namespace isogloss::ui
