#include "ui/timeline/gesture.h"

#include <algorithm>

namespace isogloss::ui {
namespace {

/// The nearest boundary of any tier, other than `ignored`; or else the time under the mouse.
Ticks snapped(const Pointer& pointer, const TierEditor& editor, std::optional<Ticks> ignored = {}) {
  Ticks best = pointer.time;
  Ticks reach = pointer.reach;
  for (const Tier& tier : pointer.snaps ? editor.tiers() : std::span<const Tier>()) {
    const auto boundary = boundary_near(tier, pointer.time, reach);
    if (!boundary || boundary == ignored) continue;
    best = *boundary;
    reach = abs(best - pointer.time);
  }
  return best;
}

/// Takes no notice of the tremor in a click.
class Drag : public Gesture {
 public:
  explicit Drag(const Pointer& press) : press_x_(press.position.x()) {}

  void drag(const Pointer& pointer) final {
    has_moved_ = has_moved_ || std::abs(pointer.position.x() - press_x_) >= 3;
    if (has_moved_) move(pointer);
  }
  void release() final {
    if (has_moved_) drop();
  }

 private:
  virtual void move(const Pointer& pointer) = 0;
  virtual void drop() {}

  double press_x_;
  bool has_moved_ = false;
};

class Selecting : public Drag {
 public:
  Selecting(const Pointer& press, Deck& deck, const TierEditor& editor, Ticks anchor)
      : Drag(press), deck_(&deck), editor_(&editor), anchor_(anchor) {}

 private:
  void move(const Pointer& pointer) override {
    const Ticks time = snapped(pointer, *editor_);
    deck_->select({std::min(time, anchor_), std::max(time, anchor_)});
  }

  Deck* deck_;
  const TierEditor* editor_;
  Ticks anchor_;
};

class MovingBoundary : public Drag {
 public:
  MovingBoundary(const Pointer& press, TierEditor& editor, Ticks from)
      : Drag(press),
        editor_(&editor),
        in_all_tiers_(press.modifiers.testFlag(Qt::ShiftModifier)),
        room_(editor.room_for(from, in_all_tiers_)),
        from_(from),
        to_(from) {}

  std::optional<TimeSpan> preview() const override { return TimeSpan{to_, to_}; }

 private:
  void move(const Pointer& pointer) override {
    to_ = std::clamp(snapped(pointer, *editor_, from_), room_.start, room_.end);
  }
  void drop() override { editor_->move_boundary(from_, to_, in_all_tiers_); }

  TierEditor* editor_;
  bool in_all_tiers_;
  TimeSpan room_;
  Ticks from_;
  Ticks to_;
};

class MovingInterval : public Drag {
 public:
  MovingInterval(const Pointer& press, TierEditor& editor, TimeSpan span)
      : Drag(press), editor_(&editor), span_(span), grip_(press.time) {}

  std::optional<TimeSpan> preview() const override { return TimeSpan{span_.start + shift_, span_.end + shift_}; }

 private:
  void move(const Pointer& pointer) override {
    Pointer start = pointer;
    start.time += span_.start - grip_;
    shift_ = snapped(start, *editor_, span_.start) - span_.start;
  }
  void drop() override { editor_->move_selected(shift_); }

  TierEditor* editor_;
  TimeSpan span_;
  Ticks grip_;
  Ticks shift_{};
};

/// Spreads the verdict that it starts on, like a brush.
class CorrectingVoice : public Drag {
 public:
  CorrectingVoice(const Pointer& press, TierEditor& editor, bool is_speech)
      : Drag(press), editor_(&editor), is_speech_(is_speech), from_(press.time), to_(press.time) {}

  std::optional<TimeSpan> preview() const override { return TimeSpan{std::min(from_, to_), std::max(from_, to_)}; }

 private:
  void move(const Pointer& pointer) override { to_ = pointer.time; }
  void drop() override { editor_->mark(kVoiceTier, *preview(), is_speech_ ? kSpeechText : kSilenceText); }

  TierEditor* editor_;
  bool is_speech_;
  Ticks from_;
  Ticks to_;
};

}  // namespace

const Tier* tier_under(QPointF position, const SceneLayout& layout) {
  const auto lane = std::ranges::find_if(layout.tiers, [&](const TierLane& item) {
    return item.area.top() <= position.y() && position.y() < item.area.bottom();
  });
  return lane == layout.tiers.end() ? nullptr : lane->tier;
}

std::unique_ptr<Gesture> start_gesture(const Pointer& pointer, const SceneLayout& layout, Deck& deck,
                                       TierEditor& editor, const VoiceMask& voice) {
  const Tier* lane = tier_under(pointer.position, layout);
  if (lane != nullptr) editor.set_current(*lane);
  if (pointer.position.x() < layout.axis.left) return nullptr;

  if (layout.voice.contains(pointer.position)) {
    const auto speech = std::ranges::upper_bound(voice.speech(), pointer.time, {}, &TimeSpan::end);
    const bool is_speech = speech != voice.speech().end() && speech->contains(pointer.time);
    if (is_speech) deck.select(*speech);
    return std::make_unique<CorrectingVoice>(pointer, editor, is_speech);
  }
  if (const auto boundary =
          lane != nullptr ? boundary_near(editor.current(), pointer.time, pointer.reach) : std::nullopt) {
    const TimeSpan old = deck.selection();
    if (editor.selected() == nullptr || (old.start != boundary && old.end != boundary))
      deck.select({*boundary, *boundary});
    return std::make_unique<MovingBoundary>(pointer, editor, *boundary);
  }
  const Annotation* interval = lane != nullptr ? interval_at(editor.current(), pointer.time) : nullptr;
  const Ticks time = snapped(pointer, editor);
  const TimeSpan clicked = interval != nullptr ? interval->span : TimeSpan{time, time};
  if (pointer.modifiers.testFlag(Qt::ShiftModifier)) {
    const TimeSpan old = deck.selection();
    const Ticks far_end = time > old.middle() ? old.start : old.end;
    deck.select({std::min(clicked.start, far_end), std::max(clicked.end, far_end)});
    return std::make_unique<Selecting>(pointer, deck, editor, far_end);
  }
  deck.select(clicked);
  if (!clicked.empty() && pointer.modifiers.testFlag(Qt::ControlModifier))
    return std::make_unique<MovingInterval>(pointer, editor, clicked);
  return std::make_unique<Selecting>(pointer, deck, editor, time);
}

}  // namespace isogloss::ui
