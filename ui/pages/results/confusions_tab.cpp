#include "ui/pages/results/confusions_tab.h"

#include <QCheckBox>
#include <QKeyEvent>
#include <set>

#include "core/base/text.h"
#include "ui/base/qt_text.h"
#include "ui/pages/evidence/telling_button.h"
#include "ui/plots/confusion_plot.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

/// The recordings behind a cell, with the model's confidence or the share of their chunks, highest first.
std::vector<std::pair<double, const RunRecording*>> cell_members(const RunResults& results, Unit unit, Cell cell) {
  std::set<std::size_t> speakers;
  for (const Outcome& outcome : outcomes_of(results.recordings, Unit::Speaker)) {
    if (Cell{outcome.truth, outcome.predicted} == cell) speakers.insert(outcome.speaker);
  }
  std::vector<std::pair<double, const RunRecording*>> members;
  for (const RunRecording& item : results.recordings) {
    if (item.truth != cell.truth || !item.held_out) continue;
    const auto& votes = item.held_out->chunk_votes;
    if (unit == Unit::Chunk) {
      if (votes[cell.predicted] > 0) members.emplace_back(row_share({votes}, 0, cell.predicted), &item);
    } else if (unit == Unit::Speaker ? speakers.contains(item.speaker_number)
                                     : item.held_out->predicted == cell.predicted) {
      members.emplace_back(item.held_out->probabilities[cell.predicted], &item);
    }
  }
  std::ranges::sort(members, std::greater());
  return members;
}

}  // namespace

ConfusionsTab::ConfusionsTab(Session& session)
    : session_(&session),
      verdict_(make_paragraph()),
      set_aside_(make_button({}, "set-aside")),
      units_(make_combo("unit", tr("What is counted"))),
      parents_(new QCheckBox(tr("Parents"))),
      matrix_(new ConfusionPlot),
      class_scores_(new ClassScoresTable),
      cell_title_(make_paragraph({}, "heading")),
      cell_list_(new TextTable("cell-recordings", {tr("Recording"), tr("Speaker"), tr("How strongly")})),
      telling_(new TellingButton(session)) {
  verdict_->setObjectName("verdict");
  matrix_->setObjectName("matrix");
  cell_list_->setAccessibleName(tr("Recordings in the chosen cell"));
  cell_list_->viewport()->setCursor(Qt::PointingHandCursor);
  QFrame* scores = make_card(column({row({make_label(tr("Each class"), "heading"), Stretch{},
                                          make_label(tr("score, 95% interval, (majority class)"), "muted")}),
                                     Growing{class_scores_}},
                                    0),
                             10);
  QFrame* cell = make_card(column({row({Growing{cell_title_}, telling_}), Growing{cell_list_}}, 0), 10);
  QBoxLayout* details =
      row({Growing{make_matrix_card()}, Growing{column({Growing{scores, 3}, Growing{cell, 2}}, 10)}}, 10);
  setLayout(column({row({Growing{verdict_}, set_aside_}), make_tiles(), Growing{details}}, 10));
  setFocusProxy(matrix_);
  matrix_->installEventFilter(this);

  connect(matrix_, &ConfusionPlot::cell_chosen, this, [this](Cell chosen) {
    session_->select_cell(ClassPair{results_.classes[chosen.truth], results_.classes[chosen.predicted]});
  });
  connect(&session, &Session::cell_selected, this, &ConfusionsTab::show_cell);
  connect(cell_list_, &TextTable::row_chosen, this,
          [this](int line) { session_->select_recording(cell_recordings_.recordings[to_index(line)]); });
  connect(cell_list_, &QTableView::clicked, this, [this](const QModelIndex& index) { play(index.row()); });
  connect(telling_, &TellingButton::playing, cell_list_, &QTableView::selectRow);
  make_action(cell_list_, tr("Play in Listen"), {Qt::Key_Return, Qt::Key_Enter},
              [this] { play(cell_list_->current_row()); });
  connect(set_aside_, &QPushButton::clicked, this, [this] {
    std::vector<QStringList> rows;
    for (const auto& [name, reason] : session_->run()->set_aside) rows.push_back({qt(name), qt(reason)});
    show_table(this, tr("Set aside by the background filter"), {tr("Recording"), tr("Why")}, std::move(rows));
  });
  connect(&scoring_, &LatestTask::failed, verdict_, &QLabel::setText);
  connect(&session, &Session::run_selected, this, &ConfusionsTab::show_run);
  connect(&session.document(), &Document::runs_changed, this, &ConfusionsTab::show_run);
  show_run();
}

bool ConfusionsTab::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) return false;
  const auto* key = dynamic_cast<QKeyEvent*>(event);
  if (key->key() != Qt::Key_Space || !telling_->isVisible()) return false;
  if (event->type() == QEvent::KeyPress && !key->isAutoRepeat()) telling_->click();
  event->accept();
  return true;
}

QLayout* ConfusionsTab::make_tiles() {
  tiles_ = {
      new ScoreTile(tr("Macro F1"), tr("The mean of the classes' F1, so a small class counts as much as a large one."),
                    &Scores::macro_f1),
      new ScoreTile(tr("Balanced accuracy"), tr("The mean of the classes' recall. The test against chance uses this."),
                    &Scores::balanced_accuracy),
      new ScoreTile(tr("Accuracy"), tr("The share that the model got right."), &Scores::accuracy)};
  return row({Growing{tiles_[0]}, Growing{tiles_[1]}, Growing{tiles_[2]}}, 10);
}

QWidget* ConfusionsTab::make_matrix_card() {
  QComboBox* numbers = make_combo("matrix-numbers", tr("Numbers in the matrix"));
  numbers->addItems({tr("Counts"), tr("Row shares")});
  numbers->setMinimumContentsLength(7);
  auto* by_similarity = new QCheckBox(tr("Similar together"));
  by_similarity->setToolTip(tr("Puts classes that are taken for each other side by side."));
  parents_->setObjectName("parents");
  parents_->setToolTip(tr("Rolls classes such as “South > Inland” up to their parents."));
  for (QCheckBox* box : {by_similarity, parents_}) box->setFocusPolicy(Qt::TabFocus);
  const auto restyle = [this, numbers, by_similarity] {
    matrix_->set_style({numbers->currentIndex() == 1, by_similarity->isChecked()});
  };
  connect(numbers, &QComboBox::currentIndexChanged, this, restyle);
  connect(by_similarity, &QCheckBox::toggled, this, restyle);
  connect(units_, &QComboBox::activated, this, &ConfusionsTab::rescore);
  connect(parents_, &QCheckBox::clicked, this, &ConfusionsTab::rescore);
  return make_card(column({row({units_, numbers, by_similarity, parents_, Stretch{}, matrix_->make_export_button()}),
                           Growing{make_scrollable(matrix_)}},
                          6),
                   10);
}

void ConfusionsTab::show_run() {
  const Run* run = session_->run();
  if (run == nullptr || std::exchange(shown_run_, run->id) == run->id) return;
  scoring_.cancel();
  RunResults results{.classes = run->classes};
  session_->document().attempt([&] { results = load_results(session_->document().project(), *run); });
  units_->clear();
  for (const Unit unit : {Unit::Recording, Unit::Speaker, Unit::Chunk}) {
    if (!outcomes_of(results.recordings, unit).empty())
      units_->addItem(tr("Per %1").arg(qt(unit_name(unit))), static_cast<int>(unit));
  }
  parents_->setChecked(false);
  parents_->setVisible(has_parents(run->classes));
  set_aside_->setText(tr("%1 set aside…").arg(run->set_aside.size()));
  set_aside_->setVisible(!run->set_aside.empty());
  show_scores(std::move(results), Unit::Recording, run->evaluation);
}

void ConfusionsTab::rescore() {
  scoring_.cancel();
  scoring_.request([this, path = session_->document().project().path(), run = *session_->run(),
                    rolls_up = parents_->isChecked(),
                    unit = static_cast<Unit>(units_->currentData().toInt())](const std::stop_token&) {
    RunResults results = load_results(Project::open(path), run);
    if (rolls_up) results = roll_up(results);
    const Evaluation evaluation =
        evaluate(outcomes_of(results.recordings, unit), results.classes.size(), run.request.seed);
    return [this, results, unit, evaluation] { show_scores(results, unit, evaluation); };
  });
}

void ConfusionsTab::show_scores(RunResults results, Unit unit, const Evaluation& evaluation) {
  const Run* run = session_->run();
  if (run == nullptr) return;
  results_ = std::move(results);
  unit_ = unit;
  QStringList sentences = QStringList(qt(chance_verdict(evaluation))) + qt_list(run->notes);
  if (run->synthetic) sentences << tr("The voices are synthetic, so this says nothing about real accents.");
  verdict_->setText(sentences.join(' '));
  set_role(verdict_, evaluation.better_than_chance() ? "good" : "warning");
  for (ScoreTile* tile : tiles_) tile->show_score(evaluation, qt(unit_name(unit)));
  matrix_->show_matrix(qt_list(results_.classes), evaluation.confusion);
  class_scores_->show_scores(results_.classes, evaluation);
  show_cell();
}

void ConfusionsTab::show_cell() {
  const std::optional<Cell> cell = find_cell(results_.classes, session_->cell());
  matrix_->set_chosen(cell);
  if (cell) return list_cell(*cell);
  cell_title_->setText(tr("Click a cell of the matrix to list its recordings"));
  cell_list_->set_rows({});
  telling_->offer({}, {});
}

void ConfusionsTab::list_cell(Cell cell) {
  const QString truth = qt(results_.classes[cell.truth]);
  cell_recordings_ = {.title = cell.truth == cell.predicted
                                   ? tr("%1, recognised").arg(truth)
                                   : tr("%1 taken for %2").arg(truth, qt(results_.classes[cell.predicted])),
                      .origin = Page::Results};
  cell_spans_.clear();
  std::vector<TellingButton::Item> heard;
  std::vector<QStringList> rows;
  for (const auto& [strength, item] : cell_members(results_, unit_, cell)) {
    cell_recordings_.recordings.push_back(item->id);
    cell_spans_.push_back(item->spans.empty() ? TimeSpan{} : item->spans.front());
    heard.push_back({item->id, item->spans});
    const bool is_removed = session_->corpus().find(item->id) == nullptr;
    rows.push_back({is_removed ? tr("%1 (removed)").arg(qt(item->name)) : qt(item->name), qt(item->speaker),
                    (unit_ == Unit::Chunk ? tr("%1 of its chunks") : tr("%1 sure")).arg(percent_text(strength))});
  }
  cell_title_->setText(cell_recordings_.title + ": " + qt(count_of(rows.size(), "recording")) +
                       (rows.empty() ? "" : tr(". Click one to hear it.")));
  cell_list_->set_rows(std::move(rows));
  telling_->offer(std::move(heard), results_.classes[cell.predicted]);
}

void ConfusionsTab::play(int row) {
  if (row < 0 || session_->corpus().find(cell_recordings_.recordings[to_index(row)]) == nullptr) return;
  session_->select_recording(cell_recordings_.recordings[to_index(row)]);
  if (session_->run()->field != FieldId{}) session_->select_field(session_->run()->field);
  session_->set_playlist(cell_recordings_);
  emit session_->page_wanted(Page::Listen);
  session_->deck().select(cell_spans_[to_index(row)]);
  session_->deck().play();
}

}  // namespace isogloss::ui
