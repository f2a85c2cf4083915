#include "ui/pages/results/class_scores_table.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

#include "ui/base/qt_text.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

/// Paints a cell's first word as the score, and the rest smaller beside it. In large type its last word is dropped.
class ScoreWithContext : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    const QString text = index.data().toString();
    const QRect area = option.rect.adjusted(8, 0, 0, 0);
    QFont small = option.font;
    small.setPointSizeF(0.82 * small.pointSizeF());
    painter->save();
    painter->setPen(colours().text);
    painter->drawText(area, Qt::AlignVCenter, text.section(' ', 0, 0));
    painter->setFont(small);
    painter->setPen(colours().muted);
    const QRect rest = area.adjusted(option.fontMetrics.horizontalAdvance("0.00 ") + 2, 1, 0, 0);
    const bool all_fits = painter->fontMetrics().horizontalAdvance(text.section(' ', 1)) <= rest.width();
    painter->drawText(rest, Qt::AlignVCenter, text.section(' ', 1, all_fits ? -1 : 1));
    painter->restore();
  }
};

}  // namespace

ClassScoresTable::ClassScoresTable()
    : TextTable("class-scores", {tr("Class"), tr("Precision"), tr("Recall"), tr("F1")}) {
  setAccessibleName(tr("Scores of each class"));
  setSelectionMode(NoSelection);
  setFocusPolicy(Qt::NoFocus);
  horizontalHeader()->setStretchLastSection(false);
  for (int column = 1; column <= 3; ++column) {
    setItemDelegateForColumn(column, new ScoreWithContext(this));
    horizontalHeader()->setSectionResizeMode(column, QHeaderView::Fixed);
  }
  follow_type(this, [this] {
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
    const int width = fontMetrics().horizontalAdvance(type_scale() > 1 ? "0.00 0.00–0.00 " : "0.00 0.00–0.00 (0.00)");
    for (int column = 1; column <= 3; ++column) setColumnWidth(column, width + 2);
  });
}

void ClassScoresTable::show_scores(const std::vector<std::string>& classes, const Evaluation& result) {
  const auto describe = [&](const std::function<double(const Scores&)>& of) {
    return QString("%1 %2 (%3)")
        .arg(score_text(of(result.scores)), interval_text(of(result.low), of(result.high)),
             score_text(of(result.majority)));
  };
  std::vector<QStringList> rows;
  for (std::size_t label = 0; label < classes.size(); ++label) {
    QStringList& cells = rows.emplace_back(qt(classes[label]));
    for (const auto score : {&ClassScores::precision, &ClassScores::recall, &ClassScores::f1}) {
      cells << describe([&](const Scores& scores) { return scores.classes[label].*score; });
    }
  }
  rows.push_back({tr("Weighted by size"), describe(&Scores::weighted_precision), describe(&Scores::weighted_recall),
                  describe(&Scores::weighted_f1)});
  set_rows(std::move(rows));
}

}  // namespace isogloss::ui
