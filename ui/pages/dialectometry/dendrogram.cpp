#include "ui/pages/dialectometry/dendrogram.h"

#include "ui/base/qt_text.h"
#include "ui/style/theme.h"

namespace isogloss::ui {

Dendrogram::Dendrogram() {
  setObjectName("dendrogram");
  setAccessibleName(tr("Tree of pronunciations"));
  setAutoAddPlottableToLegend(false);
  setCursor(Qt::PointingHandCursor);
  xAxis->setLabel(tr("Distance between group centres"));
  xAxis->ticker()->setTickCount(3);
  yAxis->setRangeReversed(true);
  yAxis->grid()->setVisible(false);
  show_legend(false);
  redraw();
}

void Dendrogram::show_tree(std::vector<RecordingGroup> groups, std::vector<Merge> merges) {
  groups_ = std::move(groups);
  merges_ = std::move(merges);
  forks_.assign(groups_.size(), {});
  if (!groups_.empty()) {
    for (double line = 0; const std::size_t leaf : leaves_under(merges_, 2 * merges_.size())) forks_[leaf].setY(line++);
  }
  for (const auto& [first, second, height] : merges_)
    forks_.emplace_back(height, (forks_[first].y() + forks_[second].y()) / 2);
  setMinimumHeight(70 + (fontMetrics().height() + 3) * to_row(groups_.size()));
  redraw();
}

void Dendrogram::draw_content() {
  clearPlottables();
  const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
  const QFontMetrics metrics(yAxis->tickLabelFont());
  for (std::size_t leaf = 0; leaf < groups_.size(); ++leaf) {
    const QString name = metrics.elidedText(qt(groups_[leaf].name), Qt::ElideRight, is_exporting() ? 260 : 160);
    ticker->addTick(forks_[leaf].y(), name + QString(" (%1)").arg(groups_[leaf].speakers));
  }
  yAxis->setTicker(ticker);
  yAxis->setBasePen(Qt::NoPen);
  yAxis->setTickLabelColor(colours().text);
  yAxis->setRange(-0.6, static_cast<double>(groups_.size()) - 0.4);
  xAxis->setRange(0, 1.04 * std::max(merges_.empty() ? 0 : merges_.back().height, 1e-3));
  for (const auto& [first, second, height] : merges_) {
    const auto [from, to] = std::pair(forks_[first], forks_[second]);
    auto* bracket = new QCPCurve(xAxis, yAxis);
    bracket->setPen(QPen(colours().accent, 1.5));
    bracket->setData({from.x(), height, height, to.x()}, {from.y(), from.y(), to.y(), to.y()});
  }
}

Sheet Dendrogram::numbers() const {
  const auto name = [&](std::size_t branch) {
    return branch < groups_.size() ? groups_[branch].name : "branch " + std::to_string(branch - groups_.size() + 1);
  };
  Sheet sheet{{"branch", "joins", "with", "distance"}};
  sheet.reserve(merges_.size() + 1);
  for (std::size_t branch = groups_.size(); const auto& [first, second, height] : merges_)
    sheet.push_back({name(branch++), name(first), name(second), height});
  return sheet;
}

void Dendrogram::mouseReleaseEvent(QMouseEvent* event) {
  if (forks_.empty() || event->button() != Qt::LeftButton) return;
  // A click on a name is one on its leaf.
  const QPointF click(std::max<double>(event->position().x(), axisRect()->left()), event->position().y());
  const auto nearest = std::ranges::min_element(forks_, {}, [&](QPointF fork) {
    return QLineF(click, {xAxis->coordToPixel(fork.x()), yAxis->coordToPixel(fork.y())}).length();
  });
  std::vector<std::size_t> members;
  for (const std::size_t leaf : leaves_under(merges_, static_cast<std::size_t>(nearest - forks_.begin())))
    members.insert(members.end(), groups_[leaf].members.begin(), groups_[leaf].members.end());
  emit branch_clicked(members);
}

}  // namespace isogloss::ui
