#pragma once

#include <QWidget>

#include "core/jobs/place_voice.h"
#include "ui/pages/teach/speaker_player.h"

class QLabel;
class QPushButton;
class QScrollArea;

namespace isogloss::ui {

class TextTable;

/// "Say something": records a voice, and shows the selected run's nearest classes and speakers.
class VoiceTab : public QWidget {
  Q_OBJECT

 public:
  explicit VoiceTab(Session& session);
  Deck& deck() { return player_.deck(); }

 private:
  void place(const Path& file);
  void show_voice(const Run& run, const PlacedVoice& voice, const QStringList& warnings);
  void clear();
  void keep();

  Session* session_;
  SpeakerPlayer player_;
  /// The newest take. What is found for an older one is dropped.
  Path take_;
  PlacedVoice voice_;
  QPushButton* replay_;
  QPushButton* keep_;
  QScrollArea* classes_;
  TextTable* speakers_;
  QLabel* note_;
};

}  // namespace isogloss::ui
