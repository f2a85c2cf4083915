#include "ui/pages/listen/label_bar.h"

#include <QDateTime>
#include <set>

#include "core/base/text.h"
#include "ui/base/qt_text.h"
#include "ui/pages/listen/ipa.h"
#include "ui/pages/listen/vocabulary_dialog.h"

namespace isogloss::ui {
namespace {

QStringList describe_signature(const Signature& signature) {
  const QDateTime time = QDateTime::fromSecsSinceEpoch(signature.time.time_since_epoch().count());
  return {qt(signature.author), QLocale().toString(time, "d MMM yyyy"), QLocale().toString(time, "HH:mm")};
}

}  // namespace

LabelBar::LabelBar(Session& session, TierEditor& editor, const KeyMenu& keys)
    : session_(&session),
      editor_(&editor),
      text_(new QLineEdit),
      author_(new FittingLabel("label-author")),
      chips_(new TermChips) {
  text_->setObjectName("annotation-text");
  text_->setAccessibleName(tr("Label"));
  text_->setMaxLength(1'000'000);
  accept_trigraphs(text_);
  author_->setContentsMargins(8, 0, 0, 0);

  keys.add(tr("Type the label"), {Qt::Key_Return, Qt::Key_Enter}, [this] { start_typing(); });
  QAction* ipa = keys.add(tr("Phonetic symbols"), {Qt::CTRL | Qt::Key_I}, [this] {
    if (!target_) return;
    text_->setFocus();
    show_ipa_chart(text_);
  });
  ipa->setIconText(tr("IPA"));
  text_->addAction(ipa);
  QAction* terms = keys.add(tr("Vocabulary of this tier…"), {Qt::CTRL | Qt::Key_L}, [this] { edit_terms(); });
  terms->setIconText(tr("Vocabulary…"));
  ipa_ = make_tool_button(ipa);
  setLayout(column({row({Growing{text_, 2}, ipa_, make_tool_button(terms), Growing{author_}}, 4), chips_}, 6));

  make_action(text_, tr("Keep the typed label"), {Qt::Key_Return, Qt::Key_Enter}, [this] {
    if (enter()) emit finished();
  });
  make_action(text_, tr("Keep the typed label, and type the next"), {Qt::Key_Tab, Qt::SHIFT | Qt::Key_Return}, [this] {
    if (enter()) editor_->step_annotation(true) ? start_typing() : emit finished();
  });
  make_action(text_, tr("Drop the typed label"), {Qt::Key_Escape}, [this] {
    text_->setText(stored_text_);
    emit finished();
  });
  make_action(text_, tr("Play while typing"), {Qt::CTRL | Qt::Key_Return}, [this] { session_->deck().toggle(); });
  connect(text_, &QLineEdit::editingFinished, this, &LabelBar::save);
  connect(chips_, &TermChips::chosen, this, &LabelBar::choose_term);
  connect(&session.deck(), &Deck::selection_changed, this, &LabelBar::refresh);
  connect(&editor, &TierEditor::changed, this, &LabelBar::refresh);
  refresh();
}

void LabelBar::refresh() {
  const std::optional<LabelTarget> target = editor_->target();
  const bool is_same = target && target_ && target->span == target_->span && target->tier == target_->tier;
  if (!is_same) save();
  const Tier& tier = editor_->current();
  const Annotation* existing = target ? annotation_with(tier, target->span) : nullptr;
  const bool is_being_typed = is_same && text_->text() != stored_text_;
  target_ = editor_->target();
  const std::string text = existing != nullptr ? existing->text : "";
  stored_text_ = qt(text);
  if (!is_being_typed && text_->text() != stored_text_) {
    text_->setText(stored_text_);
    text_->setCursorPosition(0);
  }
  text_->setEnabled(target_.has_value());
  ipa_->setEnabled(target_.has_value());
  text_->setPlaceholderText(target_ ? tr("Label in “%1” (Enter)").arg(qt(tier.name))
                                    : tr("Select something to label it"));
  author_->set_parts(existing != nullptr ? describe_signature(existing->signature) : QStringList());
  const auto& terms = editor_->vocabulary(tier).terms;
  chips_->show_terms(terms, text);
  chips_->setVisible(offers_terms_ && !terms.empty());
}

void LabelBar::offer_terms(bool offers) {
  offers_terms_ = offers;
  refresh();
}

void LabelBar::save() {
  if (!target_ || text_->text() == stored_text_) return;
  stored_text_ = text_->text();
  editor_->label(LabelTarget(*target_), QString(stored_text_));
}

bool LabelBar::enter() {
  if (target_ && text_->text() != stored_text_ &&
      !editor_->vocabulary(target_->tier).allows(tidy_text(text_->text().toStdString()))) {
    emit session_->announced(
        tr("“%1” is not in this tier's vocabulary. Change it, add it there (Ctrl+L), or press Esc.")
            .arg(text_->text()));
    return false;
  }
  save();
  return true;
}

void LabelBar::start_typing() {
  if (!target_) return;
  session_->deck().select(target_->span);
  text_->setFocus();
  text_->selectAll();
}

void LabelBar::choose_term(std::size_t index) {
  const std::vector<Term> terms = editor_->vocabulary(editor_->current()).terms;
  if (terms.empty())
    emit session_->announced(
        tr("Number keys give the terms of a tier's vocabulary (Ctrl+L), or label whole recordings in rapid mode (R)."));
  if (index >= terms.size() || !target_) return refresh();
  const LabelTarget target = *target_;
  const bool was_there = annotation_with(editor_->current(), target.span) != nullptr;
  text_->setText(stored_text_);
  editor_->label(target, qt(terms[index].text));
  session_->deck().select(target.span);
  if (!was_there || !editor_->step_annotation(true)) refresh();
}

void LabelBar::edit_terms() {
  Annotations& annotations = session_->document().annotations();
  const Tier& current = editor_->current();
  std::set<std::string> in_use;
  for (const Tier& tier : annotations.tiers()) {
    if (tier.name != current.name) continue;
    for (const Annotation& item : tier.annotations) in_use.insert(item.text);
  }
  edit_vocabulary(this, annotations, VocabularyKey::of_tier(current.name), qt(current.name),
                  editor_->vocabulary(current), {in_use.begin(), in_use.end()});
}

}  // namespace isogloss::ui
