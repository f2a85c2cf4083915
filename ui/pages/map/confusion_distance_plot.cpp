#include "ui/pages/map/confusion_distance_plot.h"

#include "ui/base/qt_text.h"
#include "ui/style/theme.h"

namespace isogloss::ui {

ConfusionDistancePlot::ConfusionDistancePlot() {
  setAccessibleName(tr("Confusion against distance"));
  xAxis->setLabel(tr("km between the classes' centres"));
  yAxis->setLabel(tr("% taken for it"));
  xAxis->ticker()->setTickCount(4);
  yAxis->ticker()->setTickCount(3);
  axisRect()->setMinimumMargins({4, 6, 14, 4});
  setMinimumSize(200, 130);
  redraw();
}

void ConfusionDistancePlot::show_results(const RunGeography& results) {
  classes_ = results.classes;
  pairs_ = results.confusions;
  redraw();
}

void ConfusionDistancePlot::set_chosen(std::optional<Cell> cell) {
  chosen_ = cell;
  redraw();
}

void ConfusionDistancePlot::draw_content() {
  clearGraphs();
  const auto add_points = [this](const QColor& colour, double size) {
    QCPGraph* points = addGraph();
    points->setLineStyle(QCPGraph::lsNone);
    points->setScatterStyle({QCPScatterStyle::ssCircle, QPen(colours().surface), colour, size});
    return points;
  };
  QCPGraph* all = add_points(with_alpha(colours().accent, 190), 7);
  QCPGraph* chosen = add_points(class_colour(5), 11);
  double furthest = 1;
  double highest = 0.01;
  for (const PlacedConfusion& pair : pairs_) {
    const bool is_chosen = chosen_ == Cell{pair.truth, pair.predicted} && !is_exporting();
    (is_chosen ? chosen : all)->addData(pair.kilometres, 100 * pair.share);
    furthest = std::max(furthest, pair.kilometres);
    highest = std::max(highest, pair.share);
  }
  xAxis->setRange(0, 1.1 * furthest);
  yAxis->setRange(-6 * highest, 112 * highest);
}

Sheet ConfusionDistancePlot::numbers() const {
  Sheet sheet{{"labelled as", "taken for", "recordings", "share", "km"}};
  for (const auto& [truth, predicted, recordings, share, kilometres] : pairs_)
    sheet.push_back({classes_[truth], classes_[predicted], static_cast<double>(recordings), share, kilometres});
  return sheet;
}

const PlacedConfusion* ConfusionDistancePlot::pair_at(QPointF position) const {
  const auto distance = [&](const PlacedConfusion& pair) {
    return QLineF(position, {xAxis->coordToPixel(pair.kilometres), yAxis->coordToPixel(100 * pair.share)}).length();
  };
  const auto nearest = std::ranges::min_element(pairs_, {}, distance);
  return nearest != pairs_.end() && distance(*nearest) < 8 ? &*nearest : nullptr;
}

void ConfusionDistancePlot::mousePressEvent(QMouseEvent* event) {
  if (const PlacedConfusion* pair = pair_at(event->position())) emit cell_chosen({pair->truth, pair->predicted});
}

void ConfusionDistancePlot::mouseMoveEvent(QMouseEvent* event) {
  const PlacedConfusion* pair = pair_at(event->position());
  setCursor(pair == nullptr ? Qt::ArrowCursor : Qt::PointingHandCursor);
  setToolTip(pair == nullptr ? QString() : plain_tool_tip(describe_confusion(classes_, *pair)));
}

QString describe_confusion(std::span<const std::string> classes, const PlacedConfusion& confusion) {
  return QObject::tr("%1 taken for %2: %3 (%4), %5 km apart")
      .arg(qt(classes[confusion.truth]), qt(classes[confusion.predicted]), QString::number(confusion.recordings),
           percent_text(confusion.share), QString::number(std::lround(confusion.kilometres)));
}

}  // namespace isogloss::ui
