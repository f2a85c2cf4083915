#pragma once

#include <QStackedWidget>

#include "core/jobs/quiz.h"
#include "ui/pages/teach/speaker_player.h"

class QComboBox;
class QLabel;
class QPushButton;
class QSpinBox;

namespace isogloss::ui {

class ClassPad;
class QuizScores;

/// Plays held-out speakers of the selected run, and takes people's guesses.
class QuizTab : public QStackedWidget {
  Q_OBJECT

 public:
  explicit QuizTab(Session& session);

  const Quiz& quiz() const { return quiz_; }
  Deck& deck() { return player_.deck(); }

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  enum Stage : std::uint8_t { Setup, Asking, Scored };

  QWidget* make_setup();
  QWidget* make_question();
  void enter(Stage stage);
  /// Draws the speakers, unless a quiz is under way.
  void prepare();
  void ask(std::size_t number);
  void answer(std::vector<std::size_t> hands);
  void finish();
  void update_onward();
  bool counts_hands() const;

  Session* session_;
  SpeakerPlayer player_;
  Quiz quiz_;
  std::size_t asked_ = 0;
  /// The same until a quiz ends, so that an example that was heard never becomes a question.
  std::uint32_t seed_;

  QSpinBox* length_;
  QComboBox* manner_;
  QPushButton* start_;
  QLabel* advice_;
  ClassPad* examples_ = nullptr;
  QLabel* progress_;
  ClassPad* answers_ = nullptr;
  QLabel* feedback_;
  /// Skips, shows the answer or goes on, whichever is due.
  QPushButton* onward_;
  QuizScores* scores_ = nullptr;
};

}  // namespace isogloss::ui
