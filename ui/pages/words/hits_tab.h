#pragma once

#include <QWidget>

#include "ui/pages/words/hit_grid.h"
#include "ui/pages/words/word_choosers.h"

class QLabel;
class QPushButton;
class QSpinBox;
class QStackedWidget;

namespace isogloss::ui {

/// One word in every recording: as a tier has it, or as a search by sound has found it.
class HitsTab : public QWidget {
  Q_OBJECT

 public:
  HitsTab(Session& session, ListenerChooser* listener);

  void show_text(const QString& tier, const QString& text);
  void search(RecordingId recording, TimeSpan span);

 signals:
  /// To hear nothing but the intervals with that text.
  void training_wanted(const std::string& tier, const std::string& text);

 private:
  QLayout* make_choices();
  QLayout* make_commands();
  void refresh();
  void fill_texts();
  /// The intervals of the chosen tier with the chosen text.
  void for_each_interval(const std::function<void(const Tier&, const Annotation&)>& visit) const;
  void show_hits();
  void update_buttons();
  void drop_selected();
  void write_hits(const QString& text);

  Session* session_;
  ListenerChooser* listener_;
  QComboBox* tier_;
  QComboBox* text_;
  QSpinBox* per_recording_;
  QPushButton* find_;
  QPushButton* play_;
  QPushButton* drop_;
  QPushButton* write_;
  QPushButton* train_;
  QLabel* summary_;
  QLabel* warnings_;
  QStackedWidget* views_;
  HitGrid* grid_;
  /// Null while a tier is shown.
  std::shared_ptr<WordHits> found_;
  /// What a tier calls the word that was looked for, if any does.
  QString found_text_;
};

}  // namespace isogloss::ui
