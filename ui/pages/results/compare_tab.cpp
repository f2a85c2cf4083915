#include "ui/pages/results/compare_tab.h"

#include "ui/base/qt_text.h"
#include "ui/plots/confusion_plot.h"
#include "ui/session/choosers.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

CompareTab::CompareTab(Session& session)
    : session_(&session),
      other_(make_combo("other-run", tr("The other run"))),
      verdict_(make_paragraph()),
      difference_(new ConfusionPlot),
      table_(new TextTable("compared-scores", {tr("Score"), tr("The other run"), tr("This run"), tr("Difference")})) {
  verdict_->setObjectName("comparison");
  other_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  QBoxLayout* heading = row({make_label(tr("This run less the other, in points of each row"), "heading"), Stretch{},
                             difference_->make_export_button()});
  details_ = make_panel(row({Growing{make_card(column({heading, Growing{make_scrollable(difference_)}}), 10)},
                             Growing{make_card(column({table_}), 10)}},
                            10));
  QBoxLayout* layout = column(
      {row({make_label(tr("Compare with")), other_, Stretch{}}), verdict_, Growing{details_, 100}, Stretch{}}, 10);
  setLayout(layout);
  connect(other_, &QComboBox::activated, this, &CompareTab::compare);
  connect(&comparing_, &LatestTask::failed, this, &CompareTab::show_problem);
  connect(&session, &Session::run_selected, this, &CompareTab::list_others);
  connect(&session.document(), &Document::runs_changed, this, &CompareTab::list_others);
}

void CompareTab::showEvent(QShowEvent* /*event*/) { list_others(); }

void CompareTab::list_others() {
  const Run* selected = session_->run();
  if (!isVisible() || selected == nullptr) return;
  const QVariant before = other_->currentData();
  other_->clear();
  for (const Run& run : session_->document().runs()) {
    const bool shares_a_class = std::ranges::find_first_of(run.classes, selected->classes) != run.classes.end();
    if (run.id != selected->id && shares_a_class)
      other_->insertItem(0, describe_run(run), static_cast<qlonglong>(number(run.id)));
  }
  other_->setCurrentIndex(std::max(0, other_->findData(before)));
  compare();
}

void CompareTab::compare() {
  comparing_.cancel();
  const Run* other = session_->document().find_run(RunId{other_->currentData().toLongLong()});
  if (other == nullptr) return show_problem(tr("Train another model on the same classes to compare it with this one."));
  comparing_.request([this, path = session_->document().project().path(), first = *other,
                      second = *session_->run()](const std::stop_token&) {
    const Project project = Project::open(path);
    return [this, ids = std::pair(first.id, second.id),
            comparison = compare_runs(load_results(project, first), load_results(project, second))] {
      show_comparison(comparison, ids.first, ids.second);
    };
  });
}

void CompareTab::show_problem(const QString& text) {
  verdict_->setText(text);
  set_role(verdict_, "warning");
  details_->hide();
}

void CompareTab::show_comparison(const Comparison& comparison, RunId other, RunId selected) {
  const bool is_exploratory = std::ranges::any_of(session_->document().runs(), [&](const Run& run) {
    return run.exploratory && (run.id == other || run.id == selected);
  });
  verdict_->setText(
      qt(comparison.verdict(other, selected)) +
      (is_exploratory ? " " + tr("This is exploratory: regions were redrawn after scores had been seen.") : QString()));
  set_role(verdict_, is_exploratory ? "warning" : "good");
  details_->show();
  difference_->show_difference(comparison);
  std::vector<QStringList> rows;
  const auto add_row = [&](const QString& name, const std::function<double(const Scores&)>& score) {
    rows.push_back({name, score_with_interval(comparison.first, score), score_with_interval(comparison.second, score),
                    QString::asprintf("%+.2f", score(comparison.second.scores) - score(comparison.first.scores))});
  };
  const std::array names{tr("Macro F1"), tr("Balanced accuracy"), tr("Accuracy")};
  for (const auto& [key, score, difference] : comparison.differences) {
    add_row(names.at(rows.size()), score);
    rows.back().back() += ", " + qt(describe_p_value(difference.p_value));
  }
  for (std::size_t label = 0; label < comparison.classes.size(); ++label) {
    add_row(tr("F1 of %1").arg(qt(comparison.classes[label])),
            [&](const Scores& scores) { return scores.classes[label].f1; });
  }
  table_->set_rows(std::move(rows));
}

}  // namespace isogloss::ui
