#include "ui/timeline/viewport.h"

#include <algorithm>

namespace isogloss::ui {

Viewport::Viewport(Deck& deck) : deck_(&deck) {
  connect(&deck, &Deck::sound_changed, this, [this] { show({Ticks{}, from_seconds(30)}); });
  connect(&deck.player(), &Player::playing_changed, this, [this] { was_playhead_in_view_ = true; });
  connect(&deck.player(), &Player::moved, this, &Viewport::follow_playback);
}

Ticks Viewport::shortest() const { return deck_->sound() ? time_of_sample(16, deck_->sound()->rate()) : Ticks{}; }

void Viewport::show(TimeSpan span) {
  const Ticks length = std::min(std::max(span.length(), shortest()), deck_->duration());
  const Ticks start = std::clamp(span.start, Ticks{}, deck_->duration() - length);
  span_ = {start, start + length};
  if (const auto position = deck_->player().position()) was_playhead_in_view_ = span_.contains(*position);
  emit changed();
}

void Viewport::reveal(TimeSpan span) {
  if (span_.start <= span.start && span.end <= span_.end) return;
  const Ticks length = std::max(span_.length(), span.length() * 5 / 4);
  show({span.middle() - length / 2, span.middle() - length / 2 + length});
}

void Viewport::zoom(double factor) {
  const Ticks selected = deck_->selection().middle();
  zoom_around(span_.contains(selected) ? selected : span_.middle(), factor);
}

void Viewport::zoom_around(Ticks anchor, double factor) {
  if (span_.empty()) return;
  factor = std::min(factor, to_seconds(span_.length()) / to_seconds(shortest()));
  const auto scaled = [&](Ticks time) { return anchor + from_seconds(to_seconds(time - anchor) / factor); };
  show({scaled(span_.start), scaled(span_.end)});
}

void Viewport::scroll_by(double share_of_view) {
  const Ticks shift = from_seconds(share_of_view * to_seconds(span_.length()));
  show({span_.start + shift, span_.end + shift});
}

void Viewport::follow_playback() {
  const auto position = deck_->player().position();
  if (!position || deck_->player().is_played_out()) return;
  if (was_playhead_in_view_ && !span_.contains(*position)) show({*position, *position + span_.length()});
  was_playhead_in_view_ = span_.contains(*position);
}

}  // namespace isogloss::ui
