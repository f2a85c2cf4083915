#pragma once

#include <QCheckBox>

#include "ui/pages/listen/key_menu.h"
#include "ui/pages/listen/term_chips.h"
#include "ui/timeline/timeline.h"

namespace isogloss::ui {

/// Rapid mode: plays each unlabelled recording from its first speech, and one key labels it and goes on.
class RapidBar : public QWidget {
  Q_OBJECT

 public:
  /// `queue` gives the recordings to go through.
  RapidBar(Session& session, Timeline& timeline, const KeyMenu& keys, std::function<std::vector<RecordingId>()> queue);

  QAction* switch_action() const { return switch_; }
  bool is_on() const { return switch_->isChecked(); }
  bool hides_metadata() const { return is_on() && is_blind_->isChecked(); }
  void choose_term(std::size_t index);
  /// Labels the selected recording, and goes on.
  void label(const QString& value);

 signals:
  void mode_changed();

 private:
  void start_or_stop();
  void edit_terms();
  void mark_unsure();
  void decide(const QString& description, const std::vector<LabelEdit>& edits);
  bool is_unsure(const Recording& recording) const;
  bool is_waiting(const Recording& recording) const;
  void advance();
  void present(RecordingId recording);
  void play_from_first_speech();
  void follow_labels();

  Session* session_;
  Timeline* timeline_;
  std::function<std::vector<RecordingId>()> make_queue_;
  QAction* switch_ = nullptr;
  QCheckBox* is_blind_;
  QCheckBox* wants_unsure_;
  QLabel* progress_;
  TermChips* chips_;
  std::vector<RecordingId> queue_;
  Vocabulary vocabulary_;
  /// What was decided here, in order, so that undo can go back to it.
  std::vector<LabelEdit> decided_;
  std::optional<FieldId> unsure_;
  bool should_play_ = false;
};

}  // namespace isogloss::ui
