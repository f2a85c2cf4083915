#include "ui/pages/results/score_tile.h"

#include "ui/base/qt_text.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

ScoreTile::ScoreTile(QString title, const QString& explanation, double Scores::* score)
    : score_(score),
      title_(std::move(title)),
      heading_(make_label({}, "heading")),
      value_(make_label({}, "figure")),
      context_(make_paragraph({}, "muted")) {
  setToolTip(explanation);
  QBoxLayout* content = row({value_, Growing{column({heading_, context_}, 0)}}, 12);
  setLayout(column({make_card(content, 9)}));
}

void ScoreTile::show_score(const Evaluation& evaluation, const QString& unit) {
  heading_->setText(tr("%1, per %2").arg(title_, unit));
  value_->setText(score_text(evaluation.scores.*score_));
  context_->setText(tr("95%: %1  ·  majority class: %2")
                        .arg(interval_text(evaluation.low.*score_, evaluation.high.*score_),
                             score_text(evaluation.majority.*score_)));
}

}  // namespace isogloss::ui
