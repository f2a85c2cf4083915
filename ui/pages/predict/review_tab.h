#pragma once

#include <QWidget>

#include "ui/session/session.h"
#include "ui/style/text_table.h"

class QBoxLayout;
class QLabel;

namespace isogloss::ui {

/// A list of recordings to go through by keyboard. Each plays when it is reached.
class ReviewTab : public QWidget {
  Q_OBJECT

 public:
  ReviewTab(Session& session, const char* name, const QStringList& headings);

 protected:
  struct Entry {
    RecordingId recording{};
    QStringList cells;
  };

  virtual std::vector<Entry> load_entries(const Run& run) = 0;
  virtual QString explanation(std::size_t entries) const = 0;

  Session& session() { return *session_; }
  /// A button and a key that decide on the current row, and then go on to the one that takes its place.
  void add_decision(const QString& text, const char* name, const QList<QKeySequence>& keys,
                    const std::function<void(std::size_t)>& decide);
  void showEvent(QShowEvent* event) override;

 private:
  void refresh();
  void play(int row);

  Session* session_;
  std::vector<RecordingId> recordings_;
  QLabel* explanation_;
  QBoxLayout* buttons_;
  TextTable* table_;
};

}  // namespace isogloss::ui
