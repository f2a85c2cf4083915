#include "ui/pages/words/ranking_tab.h"

#include <QStackedWidget>

#include "core/jobs/alignment.h"
#include "ui/base/qt_text.h"
#include "ui/style/file_dialogs.h"
#include "ui/style/text_table.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

RankingTab::RankingTab(Session& session, ListenerChooser* listener)
    : session_(&session),
      tier_(make_combo("ranking-tier", tr("Tier"))),
      first_(make_combo("ranking-first", tr("First class"))),
      second_(make_combo("ranking-second", tr("Second class"))),
      views_(new QStackedWidget),
      verdict_(make_paragraph()),
      table_(new TextTable("ranking", {tr("Text"), tr("Separation"), tr("Beyond chance"), tr("Speakers")})) {
  QPushButton* rank_button = make_button(tr("Rank"), "rank-words", {}, true);
  views_->addWidget(make_empty_state(
      tr("Which words give an accent away?"),
      tr("Once the passage is aligned, Rank tries each word or phone by itself on speakers who were held out. It takes "
         "five speakers in each of two classes.")));
  views_->addWidget(make_results());
  setLayout(column({row({make_label(tr("Tell")), first_, make_label(tr("from")), second_, make_label(tr("by")), tier_,
                         rank_button, Stretch{}}),
                    Growing{views_}}));

  const auto update_button = [this, rank_button] {
    rank_button->setEnabled(!session_->learner().is_running() && tier_->count() > 0 && first_->count() > 1);
  };
  connect(&session.learner(), &JobRunner::running_changed, this, update_button);
  connect(rank_button, &QPushButton::clicked, this,
          [this, listener] { listener->with_model([this](const FrameRequest& frames) { rank(frames); }); });
  refresh_when_seen(this, session, [this, update_button] {
    fill_with_tiers(tier_, session_->document().annotations().tiers(), kWordTier);
    const QStringList classes = class_names(*session_);
    refill(first_, classes, 0);
    refill(second_, classes, 1);
    update_button();
  });
}

QWidget* RankingTab::make_results() {
  verdict_->setObjectName("ranking-verdict");
  table_->setAccessibleName(tr("Words by how well they separate the classes"));
  QPushButton* hear = make_button(tr("Hear it"), "hear-ranked", "play");
  QPushButton* save = make_button(tr("Export…"), "export-ranking", "export");
  const auto hear_current = [this] {
    emit text_wanted(ranked_tier_, qt(ranking_.words.at(to_index(std::max(0, table_->current_row()))).text));
  };
  connect(hear, &QPushButton::clicked, this, hear_current);
  connect(table_, &QTableView::activated, this, hear_current);
  connect(save, &QPushButton::clicked, this, [this] {
    save_file_as(this, tr("Telling words"), tr("Table (*.csv)"),
                 [this](const Path& file) { write_file(file, to_csv(ranking_.numbers())); });
  });
  QLabel* key =
      make_paragraph(tr("Separation is 0.5 by chance and 1 at best. The p allows for all that were tried."), "muted");
  return make_panel(column({verdict_, Growing{table_}, row({Growing{key}, hear, save})}));
}

void RankingTab::rank(const FrameRequest& frames) {
  if (session_->field() == nullptr) return;
  const RankingRequest request{.talkers = {session_->field()->name,
                                           {first_->currentText().toStdString(), second_->currentText().toStdString()},
                                           tier_->currentText().toStdString()},
                               .frames = frames};
  session_->learner().start(tr("The words could not be ranked."),
                            [this, request, path = session_->document().project().path()](const Monitor& monitor) {
                              return [this, request, ranking = rank_words(Project::open(path), request, monitor)](
                                         const QStringList& warnings) {
                                ranking_ = ranking;
                                ranked_tier_ = qt(request.talkers.tier);
                                show_ranking(warnings);
                              };
                            });
}

void RankingTab::show_ranking(const QStringList& warnings) {
  std::vector<QStringList> rows;
  rows.reserve(ranking_.words.size());
  for (const RankedWord& word : ranking_.words) {
    const QString p_value = qt(describe_p_value(word.separation.p_value));
    rows.push_back({qt(word.text), score_text(word.separation.area),
                    word.is_beyond_chance() ? tr("yes, %1").arg(p_value) : tr("no, %1").arg(p_value),
                    tr("%1 and %2").arg(word.speakers[0]).arg(word.speakers[1])});
  }
  table_->set_rows(std::move(rows));
  table_->selectRow(0);
  verdict_->setText((QStringList{qt(ranking_.verdict())} + warnings).join(' '));
  set_role(verdict_, ranking_.words.front().is_beyond_chance() ? "good" : "warning");
  views_->setCurrentIndex(1);
}

}  // namespace isogloss::ui
