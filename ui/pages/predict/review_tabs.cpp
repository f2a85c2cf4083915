#include "ui/pages/predict/review_tabs.h"

#include "ui/base/qt_text.h"

namespace isogloss::ui {

SuggestionsTab::SuggestionsTab(Session& session)
    : ReviewTab(session, "suggestions", {tr("Recording"), tr("Suggested label"), tr("Confidence"), tr("From")}) {
  add_decision(tr("Accept"), "accept", {Qt::Key_Y},
               [this, &session](std::size_t index) { session.document().accept(Suggestion(suggestions_[index])); });
  add_decision(tr("Reject"), "reject", {Qt::Key_N},
               [this, &session](std::size_t index) { session.document().reject(Suggestion(suggestions_[index])); });
}

std::vector<ReviewTab::Entry> SuggestionsTab::load_entries(const Run& run) {
  const Corpus& corpus = session().corpus();
  suggestions_ = load_open_suggestions(session().document().project(), run.field);
  std::erase_if(suggestions_, [&](const Suggestion& item) { return corpus.find(item.recording) == nullptr; });
  std::vector<Entry> entries;
  entries.reserve(suggestions_.size());
  for (const Suggestion& item : suggestions_) {
    entries.push_back({item.recording,
                       {qt(corpus.find(item.recording)->name), qt(item.value), percent_text(item.probability),
                        tr("run %1").arg(number(item.run))}});
  }
  return entries;
}

QString SuggestionsTab::explanation(std::size_t entries) const {
  if (entries == 0)
    return tr("No suggestions are waiting. The button above makes them for recordings that have no label.");
  return tr("%1 to review, least certain first. What you accept stays marked as the model's, and is never used to test "
            "one.")
      .arg(entries);
}

DisputesTab::DisputesTab(Session& session)
    : ReviewTab(session, "disputes", {tr("Recording"), tr("Label"), tr("The model hears"), tr("Confidence")}) {
  add_decision(tr("Take the model's label"), "take-predicted", {Qt::Key_Y}, [this, &session](std::size_t index) {
    const Dispute& dispute = disputes_[index];
    session.document().accept({.recording = dispute.recording,
                               .field = session.run()->field,
                               .run = session.run()->id,
                               .value = dispute.predicted});
  });
}

std::vector<ReviewTab::Entry> DisputesTab::load_entries(const Run& run) {
  disputes_ = find_disputes(session().document().project(), session().corpus(), run);
  std::vector<Entry> entries;
  entries.reserve(disputes_.size());
  for (const Dispute& item : disputes_)
    entries.push_back(
        {item.recording, {qt(item.name), qt(item.label), qt(item.predicted), percent_text(item.probability)}});
  return entries;
}

QString DisputesTab::explanation(std::size_t entries) const {
  if (entries == 0) return tr("This run disputes no label with any confidence.");
  return tr(
      "A model that had never heard these speakers is sure of another label. Some will be slips; most are speakers who "
      "sound unlike their class.");
}

}  // namespace isogloss::ui
