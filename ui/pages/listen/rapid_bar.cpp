#include "ui/pages/listen/rapid_bar.h"

#include "core/base/spans.h"
#include "core/base/text.h"
#include "core/features/voice_marks.h"
#include "ui/base/qt_text.h"
#include "ui/pages/listen/vocabulary_dialog.h"
#include "ui/session/class_keys.h"

namespace isogloss::ui {
namespace {

std::string unsure_field_name(const Field& field) { return "unsure of " + field.name; }

}  // namespace

RapidBar::RapidBar(Session& session, Timeline& timeline, const KeyMenu& keys,
                   std::function<std::vector<RecordingId>()> queue)
    : session_(&session),
      timeline_(&timeline),
      make_queue_(std::move(queue)),
      is_blind_(new QCheckBox(tr("Hide metadata"))),
      wants_unsure_(new QCheckBox(tr("Include the unsure"))),
      progress_(make_label({}, "heading")),
      chips_(new TermChips) {
  switch_ = keys.add_switch(tr("Rapid labelling"), Qt::Key_R, [this] { start_or_stop(); }, "rapid");
  switch_->setIconText(tr("Rapid"));
  QAction* unsure = keys.add(tr("Mark as unsure, and go on"), {Qt::Key_U}, [this] { mark_unsure(); });
  unsure->setAutoRepeat(false);
  unsure->setIconText(tr("U  Unsure"));
  QAction* classes =
      keys.add(tr("Classes and their keys…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_L}, [this] { edit_terms(); });
  classes->setIconText(tr("Classes…"));
  QAction* blind = keys.add(tr("Hide or show metadata"), {Qt::Key_H}, [this] { is_blind_->toggle(); });
  QAction* again =
      keys.add(tr("Include the unsure, or not"), {Qt::SHIFT | Qt::Key_U}, [this] { wants_unsure_->toggle(); });
  const auto enable = [this, actions = QList{unsure, classes, blind, again}] {
    for (QAction* action : actions) action->setEnabled(is_on());
    setVisible(is_on());
  };
  progress_->setObjectName("rapid-progress");
  is_blind_->setToolTip(blind->toolTip());
  wants_unsure_->setToolTip(again->toolTip());
  for (QCheckBox* box : {is_blind_, wants_unsure_}) box->setFocusPolicy(Qt::TabFocus);
  setLayout(column({make_card(
      column(
          {row({Growing{progress_}, is_blind_, wants_unsure_, make_tool_button(classes), make_tool_button(unsure)}, 10),
           chips_},
          6),
      8)}));
  enable();

  connect(this, &RapidBar::mode_changed, this, enable);
  connect(is_blind_, &QCheckBox::toggled, this, &RapidBar::mode_changed);
  connect(wants_unsure_, &QCheckBox::toggled, this, [this] {
    decided_.clear();
    advance();
  });
  connect(chips_, &TermChips::chosen, this, &RapidBar::choose_term);
  connect(&timeline.voice(), &VoiceMask::changed, this, &RapidBar::play_from_first_speech);
  connect(&session.document(), &Document::labels_changed, this, &RapidBar::follow_labels);
  connect(&session, &Session::recording_selected, this, &RapidBar::follow_labels);
  connect(&session, &Session::field_selected, this, [this] {
    if (is_on()) start_or_stop();
  });
  connect(&session.document().annotations(), &Annotations::changed, this, &RapidBar::follow_labels);
}

void RapidBar::start_or_stop() {
  if (is_on() && session_->field() == nullptr) {
    switch_->setChecked(false);
    return ask_for_text(timeline_, tr("Rapid labelling"), tr("What will you label? Name a field, such as “region”."),
                        {}, [this](const QString& name) {
                          if (session_->document().add_field(name)) switch_->trigger();
                        });
  }
  should_play_ = false;
  decided_.clear();
  emit mode_changed();
  if (!is_on()) return;
  queue_ = make_queue_();
  follow_labels();
  const Recording* current = session_->recording();
  current != nullptr&& is_waiting(*current) ? present(current->id) : advance();
  if (vocabulary_.terms.empty()) edit_terms();
}

void RapidBar::edit_terms() {
  edit_vocabulary(this, session_->document().annotations(), VocabularyKey::of_field(session_->field()->id),
                  qt(session_->field()->name), vocabulary_, {});
}

bool RapidBar::is_unsure(const Recording& recording) const { return unsure_ && !recording.value(*unsure_).empty(); }

bool RapidBar::is_waiting(const Recording& recording) const {
  if (!recording.has_audio() || !recording.value(session_->field()->id).empty()) return false;
  return wants_unsure_->isChecked() || !is_unsure(recording);
}

void RapidBar::choose_term(std::size_t index) {
  index < vocabulary_.terms.size() ? label(qt(vocabulary_.terms[index].text)) : follow_labels();
}

void RapidBar::label(const QString& value) {
  const Recording* recording = session_->recording();
  const Label given{.value = tidy_text(value.toStdString()), .signature = Signature::now()};
  if (recording == nullptr || given.value.empty()) return;
  if (!vocabulary_.allows(given.value))
    return emit session_->announced(tr("“%1” is not one of the classes.").arg(value));
  std::vector<LabelEdit> edits{{recording->id, session_->field()->id, given}};
  if (is_unsure(*recording)) edits.push_back({recording->id, *unsure_, std::nullopt});
  decide(tr("labelling a recording “%1”").arg(qt(given.value)), edits);
}

void RapidBar::mark_unsure() {
  if (session_->recording() == nullptr) return;
  if (!unsure_) session_->document().add_field(qt(unsure_field_name(*session_->field())));
  if (unsure_)
    decide(tr("marking a recording as unsure"),
           {{session_->recording()->id, *unsure_, Label{.value = "yes", .signature = Signature::now()}}});
}

void RapidBar::decide(const QString& description, const std::vector<LabelEdit>& edits) {
  const auto& [recording, field, label] = edits.front();
  session_->document().label_by_hand(description, edits);
  if (session_->corpus().find(recording)->label(field) != label)
    return;  // It could not be saved, and the user has been told.
  decided_.push_back(edits.front());
  advance();
}

void RapidBar::advance() {
  const Recording* current = session_->recording();
  const auto here = std::ranges::find(queue_, current != nullptr ? current->id : RecordingId{});
  const std::size_t first = here == queue_.end() ? 0 : static_cast<std::size_t>(here - queue_.begin()) + 1;
  for (std::size_t turn = 0; turn < queue_.size(); ++turn) {
    const Recording* next = session_->corpus().find(queue_[(first + turn) % queue_.size()]);
    if (next != nullptr && is_waiting(*next)) return present(next->id);
  }
  should_play_ = false;
  session_->deck().player().stop();
  follow_labels();
}

void RapidBar::present(RecordingId recording) {
  session_->select_recording(recording);
  should_play_ = true;
  follow_labels();
  play_from_first_speech();
}

void RapidBar::play_from_first_speech() {
  const VoiceMask& voice = timeline_->voice();
  if (!should_play_ || !timeline_->isVisible()) return;
  const auto speech = subtract_spans(voice.speech(), voice_marks(timeline_->editor().tiers()).excluded);
  if (speech.empty() && !voice.is_complete()) return;
  should_play_ = false;
  const Ticks start = speech.empty() ? Ticks{} : std::max(Ticks{}, speech.front().start - from_seconds(0.1));
  session_->deck().select({start, start});
  timeline_->viewport().reveal({start, start});
  session_->deck().play();
}

void RapidBar::follow_labels() {
  if (!is_on() || session_->field() == nullptr) return;
  const Corpus& corpus = session_->corpus();
  const Field* unsure = corpus.find_field(unsure_field_name(*session_->field()));
  unsure_ = unsure != nullptr ? std::optional(unsure->id) : std::nullopt;
  if (!decided_.empty()) {
    const LabelEdit last = decided_.back();
    const Recording* recording = corpus.find(last.recording);
    if (recording == nullptr || recording->label(last.field) != last.label) {
      decided_.pop_back();
      return present(last.recording);
    }
  }
  constexpr std::size_t kMostTerms = 60;
  vocabulary_ = keyed_classes(session_->document(), session_->field()->id, kMostTerms);
  std::size_t waiting = 0;
  std::size_t doubtful = 0;
  for (const RecordingId id : queue_) {
    const Recording* recording = corpus.find(id);
    waiting += recording != nullptr && is_waiting(*recording) ? 1 : 0;
    doubtful += recording != nullptr && is_unsure(*recording) ? 1 : 0;
  }
  const QString left =
      waiting == 0 ? tr("None is left to label") : tr("%1 of %2 left to label").arg(waiting).arg(queue_.size());
  progress_->setText(doubtful == 0 ? left : tr("%1  ·  %2 unsure").arg(left).arg(doubtful));
  chips_->show_terms(vocabulary_.terms,
                     session_->recording() != nullptr ? session_->recording()->value(session_->field()->id) : "");
}

}  // namespace isogloss::ui
