#pragma once

#include <QPushButton>
#include <deque>

#include "ui/pages/evidence/explain_task.h"

namespace isogloss::ui {

/// Plays the most telling few seconds of some recordings in turn. It finds the next ones while it plays.
class TellingButton : public QPushButton {
  Q_OBJECT

 public:
  struct Item {
    RecordingId recording{};
    /// What the run heard of it, or none for all.
    std::vector<TimeSpan> spans;
  };

  explicit TellingButton(Session& session);

  /// `name` is one of the selected run's classes, or a parent of some.
  void offer(std::vector<Item> items, const std::string& name);
  void stop();

 signals:
  void playing(int item);

 protected:
  void hideEvent(QHideEvent* /*event*/) override { stop(); }

 private:
  struct Clip {
    std::size_t item = 0;
    std::vector<TimeSpan> spans;
  };

  void start();
  /// Does whatever is due: finding, playing or stopping.
  void go_on();
  void find_next();
  void play(const Clip& clip);

  Session* session_;
  std::vector<Item> items_;
  std::string class_;
  bool is_on_ = false;
  bool is_sounding_ = false;
  std::size_t next_to_find_ = 0;
  std::deque<Clip> found_;
  ExplainTask task_;
};

}  // namespace isogloss::ui
