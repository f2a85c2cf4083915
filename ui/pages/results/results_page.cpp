#include "ui/pages/results/results_page.h"

#include <QStackedWidget>

#include "core/base/text.h"
#include "core/jobs/staleness.h"
#include "core/project/run_store.h"
#include "ui/plots/confusion_plot.h"
#include "ui/qt_text.h"
#include "ui/session/choosers.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

ResultsPage::ResultsPage(Session& session)
    : session_(&session),
      stale_(make_label(tr("Stale: labels have changed since"), "badge")),
      verdict_(make_paragraph()),
      matrix_(new ConfusionPlot),
      class_scores_(new ClassScoresTable),
      cell_title_(make_paragraph({}, "heading")),
      cell_list_(new TextTable("cell-recordings", {tr("Recording"), tr("Speaker"), tr("Model's confidence")})),
      content_(new QStackedWidget) {
  stale_->setObjectName("stale");
  verdict_->setObjectName("verdict");
  cell_list_->setAccessibleName(tr("Recordings in the chosen cell"));
  cell_list_->viewport()->setCursor(Qt::PointingHandCursor);
  QFrame* scores = make_card(column({row({make_label(tr("Each class"), "heading"), Stretch{},
                                          make_label(tr("score, 95% interval, (majority class)"), "muted")}),
                                     Growing{class_scores_}},
                                    0),
                             10);
  QFrame* cell = make_card(column({cell_title_, Growing{cell_list_}}, 0), 10);
  QBoxLayout* details =
      row({Growing{make_matrix_card()}, Growing{column({Growing{scores, 4}, Growing{cell, 3}}, 10)}}, 10);

  QPushButton* go_train = make_button(tr("Go to Train"), "go-train", {}, true);
  connect(go_train, &QPushButton::clicked, this, [this] { emit session_->page_wanted(Page::Train); });
  content_->addWidget(make_empty_state(
      tr("No results yet"),
      tr("Train a model to see which accents it tells apart, and to hear the speakers that it confuses."), go_train));
  content_->addWidget(make_panel(column({make_heading(), verdict_, make_tiles(), Growing{details}}, 10)));
  set_page_layout(this, column({content_}));
  setFocusProxy(matrix_);

  connect(matrix_, &ConfusionPlot::cell_chosen, this, &ResultsPage::list_cell);
  connect(cell_list_, &TextTable::row_chosen, this,
          [this](int line) { session_->select_recording(cell_recordings_.recordings[to_index(line)]); });
  connect(cell_list_, &QTableView::clicked, this, [this](const QModelIndex& index) { play(index.row()); });
  make_action(cell_list_, tr("Play in Listen"), {Qt::Key_Return, Qt::Key_Enter},
              [this] { play(cell_list_->current_row()); });
  connect(&session, &Session::run_selected, this, &ResultsPage::show_run);
  connect(&session.document(), &Document::runs_changed, this, &ResultsPage::show_run);
  connect(&session.document(), &Document::labels_changed, this, &ResultsPage::show_staleness);
  show_run();
}

QLayout* ResultsPage::make_heading() {
  QPushButton* remove = make_button(tr("Delete run…"), "delete-run");
  connect(remove, &QPushButton::clicked, this, [this] {
    const RunId id = session_->run()->id;
    confirm(this, tr("Delete run %1?").arg(number(id)),
            tr("Its scores, weights and open suggestions go for good. Labels stay."), tr("Delete"),
            [this, id] { session_->document().delete_run(id); });
  });
  QBoxLayout* heading = row(
      {make_label(tr("Results"), "title"), make_run_chooser(*session_, "results-run"), stale_, Stretch{}, remove}, 12);
  heading->setAlignment(stale_, Qt::AlignVCenter);
  return heading;
}

QLayout* ResultsPage::make_tiles() {
  tiles_ = {
      new ScoreTile(tr("Macro F1"), tr("The mean of the classes' F1, so a small class counts as much as a large one."),
                    &Scores::macro_f1),
      new ScoreTile(tr("Balanced accuracy"), tr("The mean of the classes' recall. The test against chance uses this."),
                    &Scores::balanced_accuracy),
      new ScoreTile(tr("Accuracy"), tr("The share of held-out recordings that the model got right."),
                    &Scores::accuracy)};
  return row({Growing{tiles_[0]}, Growing{tiles_[1]}, Growing{tiles_[2]}}, 10);
}

QWidget* ResultsPage::make_matrix_card() {
  QComboBox* numbers = make_combo("matrix-numbers", tr("Numbers in the matrix"));
  numbers->addItems({tr("Counts"), tr("Row shares")});
  connect(numbers, &QComboBox::currentIndexChanged, matrix_, [this](int index) { matrix_->show_shares(index == 1); });
  return make_card(
      column({row({make_label(tr("Confusions, per recording"), "heading"), Stretch{}, numbers}), Growing{matrix_}}, 6),
      10);
}

void ResultsPage::showEvent(QShowEvent* /*event*/) { show_staleness(); }

void ResultsPage::show_run() {
  const Run* run = session_->run();
  content_->setCurrentIndex(run == nullptr ? 0 : 1);
  if (run == nullptr || std::exchange(shown_run_, run->id) == run->id) return;
  recordings_.clear();
  session_->document().attempt([&] { recordings_ = load_run_recordings(session_->document().project(), run->id); });
  QStringList sentences = QStringList(qt(chance_verdict(run->evaluation))) + qt_list(run->notes);
  if (run->synthetic) sentences << tr("The voices are synthetic, so this says nothing about real accents.");
  verdict_->setText(sentences.join(' '));
  set_role(verdict_, run->evaluation.better_than_chance() ? "good" : "warning");
  for (ScoreTile* tile : tiles_) tile->show_score(run->evaluation);
  matrix_->show_matrix(qt_list(run->classes), run->evaluation.confusion);
  class_scores_->show_scores(*run);
  cell_title_->setText(tr("Click a cell of the matrix to list its recordings"));
  cell_list_->set_rows({});
  show_staleness();
}

void ResultsPage::show_staleness() {
  if (isVisible() && session_->run() != nullptr)
    stale_->setVisible(is_stale(session_->corpus(), session_->document().regions(), *session_->run()));
}

void ResultsPage::list_cell(Cell cell) {
  std::vector<std::pair<float, const RunRecording*>> members;
  for (const RunRecording& item : recordings_) {
    if (item.truth == cell.truth && item.held_out && item.held_out->predicted == cell.predicted) {
      members.emplace_back(item.held_out->probabilities[cell.predicted], &item);
    }
  }
  std::ranges::sort(members, std::greater());
  const QString truth = qt(session_->run()->classes[cell.truth]);
  cell_recordings_ = {.title = cell.truth == cell.predicted
                                   ? tr("%1, recognised").arg(truth)
                                   : tr("%1 taken for %2").arg(truth, qt(session_->run()->classes[cell.predicted])),
                      .origin = Page::Results};
  std::vector<QStringList> rows;
  for (const auto& [confidence, item] : members) {
    cell_recordings_.recordings.push_back(item->id);
    const bool is_removed = session_->corpus().find(item->id) == nullptr;
    rows.push_back({is_removed ? tr("%1 (removed)").arg(qt(item->name)) : qt(item->name), qt(item->speaker),
                    percent_text(confidence)});
  }
  cell_title_->setText(cell_recordings_.title + ": " + qt(count_of(rows.size(), "recording")) +
                       (rows.empty() ? "" : tr(". Click one to hear it.")));
  cell_list_->set_rows(std::move(rows));
}

void ResultsPage::play(int row) {
  if (row < 0 || session_->corpus().find(cell_recordings_.recordings[to_index(row)]) == nullptr) return;
  session_->select_recording(cell_recordings_.recordings[to_index(row)]);
  session_->select_field(session_->run()->field);
  session_->set_playlist(cell_recordings_);
  emit session_->page_wanted(Page::Listen);
  session_->deck().select({});
  session_->deck().play();
}

}  // namespace isogloss::ui
