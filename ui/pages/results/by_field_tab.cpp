#include "ui/pages/results/by_field_tab.h"

#include "ui/base/qt_text.h"
#include "ui/plots/interval_plot.h"
#include "ui/session/choosers.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

ByFieldTab::ByFieldTab(Session& session)
    : session_(&session),
      field_(make_combo("by-field", tr("Field to score by"))),
      plot_(new IntervalPlot),
      table_(new TextTable("field-scores", {tr("Value"), tr("Speakers"), tr("Macro F1"), tr("Accuracy")})) {
  field_->setMinimumContentsLength(14);
  QLabel* caution =
      make_paragraph(tr("Groups can differ in which classes they hold, and that alone moves their scores."), "muted");
  setLayout(row({Growing{make_card(column({row({make_label(tr("Scores by"), "heading"), field_, Stretch{},
                                                plot_->make_score_chooser(), plot_->make_export_button()}),
                                           Growing{plot_}}),
                                   10),
                         4},
                 Growing{make_card(column({Growing{table_}, caution}), 10), 3}},
                10));
  connect(field_, &QComboBox::activated, this, &ByFieldTab::refresh);
  connect(&session, &Session::run_selected, this, &ByFieldTab::refresh);
  connect(&session.document(), &Document::runs_changed, this, &ByFieldTab::refresh);
  connect(&scoring_, &LatestTask::failed, caution, &QLabel::setText);
}

void ByFieldTab::showEvent(QShowEvent* /*event*/) {
  const Corpus& corpus = session_->corpus();
  const Field* usual = corpus.find_field("sex") != nullptr ? corpus.find_field("sex") : corpus.find_field("gender");
  const auto chosen = current_field(field_);
  fill_with_fields(field_, corpus, chosen || usual == nullptr ? chosen : usual->id);
  refresh();
}

void ByFieldTab::refresh() {
  const auto field = current_field(field_);
  if (!isVisible() || session_->run() == nullptr || !field) return;
  scoring_.cancel();
  scoring_.request([this, path = session_->document().project().path(), run = *session_->run(), field,
                    name = field_->currentText()](const std::stop_token&) {
    const Project project = Project::open(path);
    return [this, name,
            groups = score_by_field(load_results(project, run), load_corpus(project), *field, run.request.seed)] {
      plot_->show_groups(name, groups);
      std::vector<QStringList> rows;
      rows.reserve(groups.size());
      for (const auto& [value, recordings, result] : groups) {
        rows.push_back({qt(value), QString::number(result.speakers), score_with_interval(result, &Scores::macro_f1),
                        score_with_interval(result, &Scores::accuracy)});
      }
      table_->set_rows(std::move(rows));
    };
  });
}

}  // namespace isogloss::ui
