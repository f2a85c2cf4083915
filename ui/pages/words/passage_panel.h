#pragma once

#include <QWidget>

#include "core/jobs/alignment.h"
#include "ui/pages/words/word_choosers.h"

class QCheckBox;
class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace isogloss::ui {

class TextTable;

/// Takes the text that was read, aligns it, and lists the recordings that depart from it.
class PassagePanel : public QWidget {
  Q_OBJECT

 public:
  PassagePanel(Session& session, ListenerChooser* listener);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void fill_sources();
  void update_controls();
  void open_file();
  void align(const FrameRequest& frames);
  void show_alignment(const Alignment& alignment, const QStringList& warnings);
  void listen_to(int row);

  Session* session_;
  QComboBox* source_;
  QPlainTextEdit* passage_;
  QPushButton* open_;
  QComboBox* language_;
  QCheckBox* keep_;
  QPushButton* align_;
  QLabel* summary_;
  TextTable* departures_;
  /// For each of its rows: where the first word was skipped.
  std::vector<std::pair<RecordingId, Ticks>> places_;
};

}  // namespace isogloss::ui
