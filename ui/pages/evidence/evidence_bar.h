#pragma once

#include "ui/pages/evidence/explain_task.h"
#include "ui/pages/listen/key_menu.h"
#include "ui/style/fitting_label.h"
#include "ui/timeline/timeline.h"

namespace isogloss::ui {

/// Keeps the timeline supplied with the selected run's evidence for the selected recording, while it is switched on.
class EvidenceBar : public QWidget {
  Q_OBJECT

 public:
  EvidenceBar(Session& session, Timeline& timeline, const KeyMenu& keys);

  QAction* switch_action() const { return switch_; }
  /// Someone who labels blind must not see the model's opinion.
  void allow(bool is_allowed);

 protected:
  void showEvent(QShowEvent* /*event*/) override { refresh(); }

 private:
  /// All that the evidence depends on.
  struct Question {
    RunId run{};
    RecordingId recording{};
    std::string speaker;
    std::vector<TimeSpan> spans;
    std::vector<TimeSpan> speech;

    bool operator==(const Question&) const = default;
  };

  void follow_switch();
  std::optional<Question> current_question() const;
  void refresh();
  void show_evidence(const Evidence& evidence);
  void explain_class(int row);
  /// None if the view is too wide.
  std::optional<TimeSpan> span_to_picture() const;
  void refresh_picture();
  void show_state(const QString& news = {});
  void play_next_telling();

  Session* session_;
  Timeline* timeline_;
  QComboBox* classes_;
  FittingLabel* status_;
  QPushButton* cancel_;
  QAction* switch_;
  QAction* overlay_;
  QAction* telling_;
  QAction* layers_;
  std::optional<Question> question_;
  EvidenceLayer layer_;
  /// The picture that is shown or on its way.
  std::optional<TimeSpan> pictured_;
  ExplainTask task_;
};

}  // namespace isogloss::ui
