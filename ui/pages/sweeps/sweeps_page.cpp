#include "ui/pages/sweeps/sweeps_page.h"

#include <QMenu>
#include <QStackedWidget>

#include "core/base/text.h"
#include "core/jobs/merge_runs.h"
#include "ui/base/qt_text.h"
#include "ui/pages/sweeps/sweep_dialog.h"
#include "ui/plots/interval_plot.h"
#include "ui/style/file_dialogs.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

SweepsPage::SweepsPage(Session& session)
    : session_(&session),
      chooser_(make_combo("sweep-chooser", tr("Sweep"))),
      resume_(make_button({}, "resume", {}, true)),
      winner_(make_paragraph({}, "good")),
      chart_(new IntervalPlot),
      table_(new TextTable("trials", {tr("Settings"), tr("Macro F1"), tr("Accuracy")})),
      content_(new QStackedWidget) {
  winner_->setObjectName("winner");
  QFrame* chart = make_card(column({row({make_label(tr("Per recording"), "heading"), Stretch{},
                                         chart_->make_score_chooser(), chart_->make_export_button()}),
                                    Growing{chart_}}),
                            10);
  QFrame* list =
      make_card(column({Growing{table_}, make_label(tr("Click a finished run to see its results."), "muted")}), 10);
  content_->addWidget(make_empty_state(
      tr("No sweeps yet"),
      tr("A sweep tries several settings in turn and charts their scores. Start one with Sweep… on the Train page.")));
  content_->addWidget(make_panel(column({winner_, Growing{row({Growing{chart, 4}, Growing{list, 3}}, 10)}}, 10)));
  set_page_layout(this, column({make_heading(), Growing{content_}}, 10));
  table_->horizontalHeader()->setStretchLastSection(false);
  for (const int column : {1, 2})
    table_->horizontalHeader()->setSectionResizeMode(column, QHeaderView::ResizeToContents);

  connect(chooser_, &QComboBox::activated, this, &SweepsPage::load_trials);
  connect(resume_, &QPushButton::clicked, this, [this] { start_experiment(*session_, this, *chosen()); });
  connect(table_, &QTableView::clicked, this, [this](const QModelIndex& index) {
    const auto& run = trials_[to_index(index.row())].run;
    if (!run) return;
    session_->select_run(run->id);
    emit session_->page_wanted(Page::Results);
  });
  connect(&loading_, &LatestTask::failed, winner_, &QLabel::setText);
  connect(&session.document(), &Document::runs_changed, this, &SweepsPage::list_experiments);
  connect(&session.learner(), &JobRunner::running_changed, this, &SweepsPage::update_resume);
}

QLayout* SweepsPage::make_heading() {
  auto* menu = new QMenu(this);
  menu->addAction(tr("Run a request file…"), this, &SweepsPage::run_file);
  menu->addAction(tr("Merge runs from another copy of the project…"), this, &SweepsPage::merge_copy);
  menu->addSeparator();
  const std::array of_sweep{
      menu->addAction(tr("Save this sweep as a request file…"), this, [this] { save_request_file(this, *chosen()); }),
      menu->addAction(tr("Forget this sweep, but keep its runs"), this,
                      [this] { session_->document().delete_experiment(chosen()->id); })};
  connect(menu, &QMenu::aboutToShow, this, [this, of_sweep] {
    for (QAction* action : of_sweep) action->setEnabled(chosen() != nullptr);
  });
  QPushButton* files = make_button(tr("Requests and other computers"), "sweep-files");
  files->setMenu(menu);
  chooser_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  chooser_->setMaximumWidth(560);
  return row({make_label(tr("Sweeps"), "title"), chooser_, Stretch{}, resume_, files}, 12);
}

const Experiment* SweepsPage::chosen() const {
  return chooser_->currentIndex() < 0 ? nullptr : &experiments_[to_index(chooser_->currentIndex())];
}

void SweepsPage::showEvent(QShowEvent* /*event*/) { list_experiments(); }

void SweepsPage::list_experiments() {
  if (!isVisible()) return;
  const int before = chooser_->currentIndex();
  const std::size_t count_before = experiments_.size();
  session_->document().attempt([this] { experiments_ = load_experiments(session_->document().project()); });
  chooser_->clear();
  for (const Experiment& experiment : experiments_) {
    QStringList varied;
    for (const Axis& axis : experiment.axes) varied << qt(axis.name);
    const std::string model = varied.contains("model") ? "" : ", " + experiment.request.model;
    chooser_->addItem(qt(experiment.request.label + model) + (varied.empty() ? "" : ": " + varied.join(" × ")));
  }
  chooser_->setCurrentIndex(experiments_.size() == count_before ? before : chooser_->count() - 1);
  chooser_->setVisible(!experiments_.empty());
  content_->setCurrentIndex(experiments_.empty() ? 0 : 1);
  update_resume();
  load_trials();
}

void SweepsPage::load_trials() {
  loading_.cancel();
  if (chosen() == nullptr) return;
  loading_.request(
      [this, path = session_->document().project().path(), experiment = *chosen()](const std::stop_token&) {
        const Project project = Project::open(path);
        const std::vector<Trial> trials = list_trials(project, experiment);
        return [this, experiment, trials, explanation = qt(pick_winner(project, trials).explanation)] {
          show_trials(experiment, trials, explanation);
        };
      });
}

void SweepsPage::show_trials(const Experiment& experiment, std::vector<Trial> trials, const QString& explanation) {
  trials_ = std::move(trials);
  winner_->setText(explanation);
  chart_->show_sweep(experiment, trials_);
  std::vector<QStringList> rows;
  for (const Trial& trial : trials_) {
    rows.push_back(
        {qt(trial.name()), trial.run ? score_with_interval(trial.run->evaluation, &Scores::macro_f1) : tr("to do")});
    if (trial.run) rows.back() << score_with_interval(trial.run->evaluation, &Scores::accuracy);
  }
  table_->set_rows(std::move(rows));
  update_resume();
}

void SweepsPage::update_resume() {
  const auto left =
      static_cast<std::size_t>(std::ranges::count_if(trials_, [](const Trial& trial) { return !trial.run; }));
  resume_->setText(tr("Go on with %1").arg(qt(count_of(left, "run"))));
  resume_->setVisible(chosen() != nullptr && left > 0 && !session_->learner().is_running());
}

void SweepsPage::run_file() {
  const Path file = choose_file(this, tr("Run a request file"), tr("Requests (*.json)"));
  if (!file.empty()) session_->document().attempt([&] { start_experiment(*session_, this, read_experiment(file)); });
}

void SweepsPage::merge_copy() {
  const Path file = choose_file(this, tr("Merge runs from"), tr("Isogloss projects (*.isogloss)"));
  if (file.empty()) return;
  session_->importer().start(tr("The runs could not be merged."),
                             [this, file, path = session_->document().project().path()](const Monitor& monitor) {
                               Project project = Project::open(path);
                               return [this, added = merge_runs(project, file, monitor)](const QStringList& warnings) {
                                 session_->document().reload_runs();
                                 show_message(this, tr("Added %1.").arg(qt(count_of(added, "run"))),
                                              warnings.join("\n\n"));
                               };
                             });
}

}  // namespace isogloss::ui
