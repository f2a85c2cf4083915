#include "ui/pages/listen/editing_keys.h"

#include "ui/base/qt_text.h"

namespace isogloss::ui {
namespace {

/// A hundredth of the view, in whole samples.
Ticks nudged(const Deck& deck, Timeline& timeline, Ticks time, int direction) {
  if (!deck.sound()) return time;
  const int rate = deck.sound()->rate();
  const std::int64_t step = std::max<std::int64_t>(1, sample_at(timeline.viewport().span().length() / 100, rate));
  return std::clamp(time_of_sample(sample_at(time, rate) + direction * step, rate), Ticks{}, deck.duration());
}

/// The first sample after the nearest change of sign, within 20 ms.
Ticks nearest_zero_crossing(const Sound& sound, Ticks time) {
  const std::int64_t reach = sound.rate() / 50;
  const std::int64_t centre = sample_at(time, sound.rate());
  std::vector<float> samples(static_cast<std::size_t>(2 * reach + 2));
  sound.samples().read(centre - reach - 1, samples);
  for (std::int64_t distance = 0; distance <= reach; ++distance) {
    for (const std::int64_t offset : {distance, -distance}) {
      const auto before = static_cast<std::size_t>(reach + offset);
      if ((samples[before] < 0) != (samples[before + 1] < 0)) return time_of_sample(centre + offset, sound.rate());
    }
  }
  return time;
}

/// With an annotation selected, its boundary goes along.
void move_edge(Deck& deck, Timeline& timeline, Ticks TimeSpan::* edge, Ticks to) {
  TimeSpan span = deck.selection();
  if (timeline.editor().selected() != nullptr) return timeline.editor().move_boundary(span.*edge, to, false);
  span.*edge = to;
  deck.select({std::min(span.start, span.end), std::max(span.start, span.end)});
  timeline.viewport().reveal({to, to});
}

}  // namespace

void add_selection_keys(const KeyMenu& keys, Deck& deck, Timeline& timeline) {
  const auto add_pair = [&](const QString& left, const QString& right, Qt::KeyboardModifiers modifiers,
                            const std::function<void(int)>& move) {
    keys.add(left, {QKeyCombination(modifiers, Qt::Key_Left)}, [move] { move(-1); });
    keys.add(right, {QKeyCombination(modifiers, Qt::Key_Right)}, [move] { move(1); });
  };
  keys.add(QObject::tr("Previous interval or point"), {Qt::Key_Comma},
           [&] { timeline.editor().step_annotation(false); });
  keys.add(QObject::tr("Next interval or point"), {Qt::Key_Period}, [&] { timeline.editor().step_annotation(true); });
  keys.add(QObject::tr("Next stretch of speech"), {Qt::Key_N}, [&] {
    const auto& speech = timeline.voice().speech();
    const auto next = std::ranges::lower_bound(speech, deck.selection().end, {}, &TimeSpan::start);
    if (next == speech.end()) return;
    timeline.viewport().reveal(*next);
    deck.select(*next);
  });
  keys.separate();
  add_pair(QObject::tr("Move the cursor left"), QObject::tr("Move the cursor right"), Qt::ControlModifier,
           [&](int direction) {
             const TimeSpan span = deck.selection();
             const Ticks edge = direction < 0 ? span.start : span.end;
             const Ticks time = span.empty() ? nudged(deck, timeline, edge, direction) : edge;
             deck.select({time, time});
             timeline.viewport().reveal({time, time});
           });
  add_pair(QObject::tr("Move the end left"), QObject::tr("Move the end right"), Qt::ShiftModifier, [&](int direction) {
    move_edge(deck, timeline, &TimeSpan::end, nudged(deck, timeline, deck.selection().end, direction));
  });
  add_pair(QObject::tr("Move the start left"), QObject::tr("Move the start right"),
           Qt::ControlModifier | Qt::ShiftModifier, [&](int direction) {
             move_edge(deck, timeline, &TimeSpan::start, nudged(deck, timeline, deck.selection().start, direction));
           });
  keys.add(QObject::tr("Snap both ends to zero crossings"), {Qt::Key_Z}, [&] {
    if (!deck.sound()) return;
    for (const auto edge : {&TimeSpan::start, &TimeSpan::end}) {
      const Ticks crossing = nearest_zero_crossing(*deck.sound(), deck.selection().*edge);
      deck.selection().empty() && timeline.editor().selected() == nullptr ? deck.select({crossing, crossing})
                                                                          : move_edge(deck, timeline, edge, crossing);
    }
  });
  keys.add_switch(QObject::tr("Snap the mouse to boundaries"), Qt::SHIFT | Qt::Key_Z,
                  [&] { timeline.set_snaps(!timeline.snaps()); })
      ->setChecked(timeline.snaps());
  keys.separate();
  keys.add(QObject::tr("Select all"), {QKeySequence::SelectAll}, [&] { deck.select({{}, deck.duration()}); });
  keys.add(QObject::tr("Select nothing"), {Qt::Key_Escape}, [&] { deck.select({}); });
}

void add_annotation_keys(const KeyMenu& keys, Deck& deck, Timeline& timeline) {
  TierEditor& editor = timeline.editor();
  keys.add(QObject::tr("Split, or add a boundary or point"), {Qt::Key_S}, [&] { editor.split(); });
  keys.add(QObject::tr("Join the selected intervals, or with the next"), {Qt::Key_J}, [&] { editor.merge(); });
  keys.add(QObject::tr("Delete from the tier"), {Qt::Key_Delete, Qt::Key_Backspace}, [&] { editor.erase(); });
  keys.separate();
  keys.add(QObject::tr("Exclude from all models"), {Qt::Key_E},
           [&] { editor.mark(kExcludedTier, deck.selection(), kExcludedTier); });
  keys.add(QObject::tr("Mark as speech"), {Qt::Key_V}, [&] { editor.mark(kVoiceTier, deck.selection(), kSpeechText); });
  keys.add(QObject::tr("Mark as silence"), {Qt::SHIFT | Qt::Key_V},
           [&] { editor.mark(kVoiceTier, deck.selection(), kSilenceText); });
}

void add_tier_keys(const KeyMenu& keys, Annotations& annotations, Timeline& timeline) {
  TierEditor& editor = timeline.editor();
  const auto add_tier = [&](const QString& title, TierKind kind) {
    return [&, title, kind] {
      ask_for_text(&timeline, title, QObject::tr("Name"), {},
                   [&editor, kind](const QString& name) { editor.add_tier(name, kind); });
    };
  };
  keys.add(QObject::tr("Previous tier"), {Qt::ALT | Qt::Key_Up}, [&] { editor.step_tier(-1); });
  keys.add(QObject::tr("Next tier"), {Qt::ALT | Qt::Key_Down}, [&] { editor.step_tier(1); });
  keys.separate();
  keys.add(QObject::tr("Add a tier of intervals…"), {Qt::Key_T},
           add_tier(QObject::tr("Add a tier of intervals"), TierKind::Intervals));
  keys.add(QObject::tr("Add a tier of points…"), {Qt::SHIFT | Qt::Key_T},
           add_tier(QObject::tr("Add a tier of points"), TierKind::Points));
  keys.add(QObject::tr("Rename the tier…"), {Qt::Key_F2}, [&] {
    ask_for_text(&timeline, QObject::tr("Rename the tier"), QObject::tr("Name"), qt(editor.current().name),
                 [&](const QString& name) {
                   if (editor.current().id == TierId{}) return editor.add_tier(name, editor.current().kind);
                   editor.set_current(editor.current());
                   annotations.rename_tier(editor.current(), name);
                 });
  });
  keys.add(QObject::tr("Move the tier up"), {Qt::CTRL | Qt::Key_Up}, [&] { editor.move_tier(-1); });
  keys.add(QObject::tr("Move the tier down"), {Qt::CTRL | Qt::Key_Down}, [&] { editor.move_tier(1); });
  keys.add(QObject::tr("Delete the tier"), {Qt::CTRL | Qt::Key_Delete}, [&] {
    if (editor.current().id != TierId{}) annotations.remove_tier(editor.current());
  });
}

}  // namespace isogloss::ui
