#include "ui/timeline/tier_editor.h"

#include "core/base/text.h"
#include "core/features/voice_marks.h"
#include "ui/base/qt_text.h"

namespace isogloss::ui {
namespace {

Tier without_annotations(const Tier& tier) {
  return {.id = tier.id, .recording = tier.recording, .name = tier.name, .kind = tier.kind};
}

/// The tier itself, or else the first of its name. Null if there is neither.
const Tier* find_counterpart(std::span<const Tier> tiers, const Tier& wanted) {
  auto found = std::ranges::find(tiers, wanted.id, &Tier::id);
  if (found == tiers.end()) found = std::ranges::find(tiers, wanted.name, &Tier::name);
  return found == tiers.end() ? nullptr : &*found;
}

}  // namespace

TierEditor::TierEditor(Session& session, Viewport& viewport) : session_(&session), viewport_(&viewport) {
  const auto follow_recording = [this] {
    unmade_.recording = session_->recording() != nullptr ? session_->recording()->id : RecordingId{};
    emit changed();
  };
  follow_recording();
  connect(&session, &Session::recording_selected, this, follow_recording);
  connect(&annotations(), &Annotations::changed, this, &TierEditor::changed);
}

std::span<const Tier> TierEditor::tiers() const {
  const auto stored = annotations().of(unmade_.recording);
  return stored.empty() ? std::span(&unmade_, 1) : stored;
}

std::size_t TierEditor::current_index() const {
  const auto all = tiers();
  const Tier* found = find_counterpart(all, wanted_);
  return found == nullptr ? 0 : static_cast<std::size_t>(found - all.data());
}

void TierEditor::set_current(const Tier& tier) {
  if (tier.id == wanted_.id && tier.name == wanted_.name) return;
  wanted_ = without_annotations(tier);
  if (!holds_voice_marks(wanted_)) std::tie(unmade_.name, unmade_.kind) = std::tie(wanted_.name, wanted_.kind);
  emit changed();
}

void TierEditor::step_tier(int steps) {
  set_current(tiers()[to_index(std::clamp(to_row(current_index()) + steps, 0, to_row(tiers().size()) - 1))]);
}

const Vocabulary& TierEditor::vocabulary(const Tier& tier) const {
  return annotations().vocabulary(VocabularyKey::of_tier(tier.name));
}

const Annotation* TierEditor::selected() const { return annotation_with(current(), session_->deck().selection()); }

bool TierEditor::step_annotation(bool is_forward) {
  const auto& items = current().annotations;
  const Annotation here{.span = session_->deck().selection()};
  const auto found = is_forward ? std::ranges::upper_bound(items, here, starts_before)
                                : std::ranges::lower_bound(items, here, starts_before);
  if (found == (is_forward ? items.end() : items.begin())) return false;
  const TimeSpan span = (is_forward ? found : std::prev(found))->span;
  session_->deck().select(span);
  viewport_->reveal(span);
  return true;
}

std::optional<LabelTarget> TierEditor::target() const {
  const Tier& tier = current();
  const TimeSpan span = session_->deck().selection();
  if (tier.recording == RecordingId{} || !session_->deck().sound()) return std::nullopt;
  if (selected() != nullptr || span.empty() == (tier.kind == TierKind::Points))
    return LabelTarget{without_annotations(tier), span};
  const Annotation* around = span.empty() ? interval_at(tier, span.start) : nullptr;
  return around != nullptr ? std::optional(LabelTarget{without_annotations(tier), around->span}) : std::nullopt;
}

void TierEditor::apply(const QString& description, const Tier& tier, TierChange change) {
  if (tier.id != TierId{}) return annotations().change(description, {std::move(change)});
  if (change.added.empty() || tier.recording == RecordingId{}) return;
  Tier made = without_annotations(tier);
  made.annotations = std::move(change.added);
  for (Annotation& item : made.annotations) item.signature = Signature::now();
  annotations().add_tiers(description, {std::move(made)});
}

void TierEditor::label(const LabelTarget& target, const QString& text) {
  const Tier* found = find_counterpart(annotations().of(target.tier.recording), target.tier);
  const Tier unmade{.recording = target.tier.recording, .name = target.tier.name, .kind = target.tier.kind};
  const Tier& tier = found == nullptr ? unmade : *found;
  const std::string tidy = tidy_text(text.toStdString());
  apply(tr("the label “%1”").arg(qt(tidy)), tier, label_span(tier, target.span, tidy));
}

void TierEditor::split() {
  Deck& deck = session_->deck();
  const TimeSpan span = deck.selection();
  const auto heard = deck.player().position();
  if (heard || span.empty() || current().kind == TierKind::Points)
    return apply(tr("adding a boundary"), current(), split_at(current(), heard.value_or(span.start)));
  if (selected() != nullptr) return;
  const Annotation* around = interval_at(current(), span.start);
  const bool is_inside = around != nullptr && span.end <= around->span.end;
  apply(tr("adding an interval"), current(),
        is_inside ? overwrite_span(current(), span, around->text) : label_span(current(), span, ""));
}

void TierEditor::merge() {
  const auto aim = target();
  if (!aim) return;
  TierChange change = merge_within(current(), aim->span);
  if (change.added.empty()) return;
  const TimeSpan joined = change.added.front().span;
  apply(tr("joining intervals"), current(), std::move(change));
  session_->deck().select(joined);
}

void TierEditor::erase() {
  TierChange change = delete_within(current(), session_->deck().selection());
  const QString description =
      tr("deleting %1")
          .arg(qt(count_of(change.removed.size(), current().kind == TierKind::Points ? "point" : "interval")));
  apply(description, current(), std::move(change));
}

TimeSpan TierEditor::room_for(Ticks boundary, bool in_all_tiers) const {
  const Deck& deck = session_->deck();
  TimeSpan room{{}, deck.duration()};
  for (const Tier& tier : tiers_for(in_all_tiers)) {
    if (deck.sound() && boundary_near(tier, boundary, {}))
      room = room_for_boundary(tier, boundary, room, time_of_sample(1, deck.sound()->rate()));
  }
  return room;
}

void TierEditor::move_boundary(Ticks from, Ticks to, bool in_all_tiers) {
  const TimeSpan room = room_for(from, in_all_tiers);
  to = std::clamp(to, room.start, room.end);
  std::vector<TierChange> changes;
  for (const Tier& tier : tiers_for(in_all_tiers)) changes.push_back(isogloss::move_boundary(tier, from, to));
  annotations().change(tr("moving a boundary"), std::move(changes));
  const TimeSpan old = session_->deck().selection();
  session_->deck().select({old.start == from ? to : old.start, old.end == from ? to : old.end});
}

void TierEditor::move_selected(Ticks shift) {
  if (selected() == nullptr) return;
  Annotation moved = *selected();
  shift = std::max(std::min(shift, session_->deck().duration() - moved.span.end), -moved.span.start);
  moved.span = {moved.span.start + shift, moved.span.end + shift};
  apply(tr("moving an interval"), current(), {current().id, {*selected()}, {moved}});
  session_->deck().select(moved.span);
}

void TierEditor::mark(std::string_view tier_name, TimeSpan span, std::string_view text) {
  if (span.empty()) return emit session_->announced(tr("Select a stretch of the sound first."));
  const auto stored = annotations().of(unmade_.recording);
  const auto found = std::ranges::find(stored, tier_name, &Tier::name);
  const Tier unmade{.recording = unmade_.recording, .name = std::string(tier_name)};
  const Tier& tier = found == stored.end() ? unmade : *found;
  const QString description = tr("marking a stretch as %1").arg(qt(text));
  QUndoStack& history = session_->document().undo_stack();
  const bool is_first = stored.empty();
  // The lane that was there to label in must not give way to this one, or the next label would land here.
  if (is_first) {
    history.beginMacro(description);
    annotations().add_tiers(description, {unmade_});
  }
  apply(description, tier, overwrite_span(tier, span, std::string(text)));
  if (is_first) history.endMacro();
}

void TierEditor::add_tier(const QString& name, TierKind kind) {
  const Tier tier{.recording = unmade_.recording, .name = tidy_text(name.toStdString()), .kind = kind};
  if (tier.name.empty() || tier.recording == RecordingId{}) return;
  annotations().add_tiers(tr("adding the tier “%1”").arg(qt(tier.name)), {tier});
  set_current(tiers().back());
}

void TierEditor::move_tier(int steps) {
  const int place = to_row(current_index()) + steps;
  if (place < 0 || place >= to_row(tiers().size())) return;
  set_current(current());
  annotations().swap_tiers(current(), tiers()[to_index(place)]);
}

}  // namespace isogloss::ui
