#pragma once

#include <QLineEdit>

#include "ui/pages/listen/key_menu.h"
#include "ui/pages/listen/term_chips.h"
#include "ui/style/fitting_label.h"
#include "ui/timeline/tier_editor.h"

namespace isogloss::ui {

/// The text of the selected annotation, who made it, and the current tier's vocabulary.
class LabelBar : public QWidget {
  Q_OBJECT

 public:
  LabelBar(Session& session, TierEditor& editor, const KeyMenu& keys);

  void start_typing();
  /// Gives the selection that term of the vocabulary, and goes on to the next annotation.
  void choose_term(std::size_t index);
  /// Not while the number keys mean something else.
  void offer_terms(bool offers);

 signals:
  void finished();

 private:
  void refresh();
  /// Also when the selection moves away, so that typed text is never lost.
  void save();
  /// Returns whether the vocabulary allowed the text.
  bool enter();
  void edit_terms();

  Session* session_;
  TierEditor* editor_;
  /// What the text in the box belongs to.
  std::optional<LabelTarget> target_;
  QString stored_text_;
  bool offers_terms_ = true;
  QLineEdit* text_;
  FittingLabel* author_;
  QToolButton* ipa_ = nullptr;
  TermChips* chips_;
};

}  // namespace isogloss::ui
