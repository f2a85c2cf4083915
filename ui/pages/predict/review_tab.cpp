#include "ui/pages/predict/review_tab.h"

#include "ui/base/qt_text.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

ReviewTab::ReviewTab(Session& session, const char* name, const QStringList& headings)
    : session_(&session),
      explanation_(make_paragraph({}, "muted")),
      buttons_(row({})),
      table_(new TextTable(name, headings)) {
  setLayout(column({row({Growing{explanation_}, buttons_}, 16), Growing{table_}}));
  setFocusProxy(table_);
  connect(table_, &TextTable::row_chosen, this, &ReviewTab::play);
  connect(&session, &Session::run_selected, this, &ReviewTab::refresh);
  connect(&session.document(), &Document::labels_changed, this, &ReviewTab::refresh);
  connect(&session.document(), &Document::suggestions_changed, this, &ReviewTab::refresh);
}

void ReviewTab::add_decision(const QString& text, const char* name, const QList<QKeySequence>& keys,
                             const std::function<void(std::size_t)>& decide) {
  QAction* action = make_action(this, text, keys, [this, decide] {
    if (table_->current_row() < 0) return;
    decide(to_index(table_->current_row()));
    session_->deck().player().stop();
    play(table_->current_row());
  });
  action->setAutoRepeat(false);
  QPushButton* button = make_button(action->toolTip(), name);

  connect(button, &QPushButton::clicked, action, &QAction::trigger);
  connect(table_->model(), &QAbstractItemModel::modelReset, button,
          [this, button] { button->setEnabled(table_->row_count() > 0); });
  buttons_->addWidget(button);
}

void ReviewTab::showEvent(QShowEvent* /*event*/) { refresh(); }

void ReviewTab::refresh() {
  if (!isVisible() || session_->run() == nullptr) return;
  const int current = std::max(0, table_->current_row());
  std::vector<Entry> entries;
  session_->document().attempt([&] { entries = load_entries(*session_->run()); });
  recordings_.clear();
  std::vector<QStringList> rows;
  for (Entry& entry : entries) {
    recordings_.push_back(entry.recording);
    rows.push_back(std::move(entry.cells));
  }
  explanation_->setText(explanation(rows.size()));
  table_->set_rows(std::move(rows));
  if (recordings_.empty()) return;
  table_->selectRow(std::min(current, table_->row_count() - 1));
  session_->select_recording(recordings_[to_index(table_->current_row())]);
}

void ReviewTab::play(int row) {
  if (row < 0) return;
  session_->select_recording(recordings_[to_index(row)]);
  session_->deck().play();
}

}  // namespace isogloss::ui
