#include "ui/plots/curve_plot.h"

#include "ui/base/qt_text.h"
#include "ui/style/theme.h"

namespace isogloss::ui {

CurvePlot::CurvePlot(CurveKind kind) : kind_(kind) {
  setAccessibleName(std::array{tr("Loss"), tr("Accuracy"), tr("Macro F1"), tr("F1 of each class")}.at(
      static_cast<std::size_t>(kind)));
  const auto whole_numbers = QSharedPointer<QCPAxisTickerFixed>::create();
  whole_numbers->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
  xAxis->setTicker(whole_numbers);
  xAxis->setLabel(tr("epoch"));
  xAxis->grid()->setVisible(false);
  axisRect()->setMinimumMargins({30, 8, 10, 20});
  setMinimumSize(160, 110);
  redraw();
}

void CurvePlot::show_curves(const QStringList& classes, std::span<const CurvePoint> points) {
  const bool has_validation =
      std::ranges::any_of(points, [](const CurvePoint& point) { return point.validation.has_value(); });
  curves_.clear();
  for (const CurvePoint& point : points) {
    const auto add = [&](std::size_t place, const QString& name, double value) {
      Curve& curve =
          curves_.try_emplace({point.fold, place}, Curve{name, point.fold, class_colour(place)}).first->second;
      curve.epochs << point.epoch;
      curve.values << value;
    };
    if (kind_ != CurveKind::ClassF1) {
      const auto score = std::array{&CurveScores::loss, &CurveScores::accuracy, &CurveScores::macro_f1}.at(
          static_cast<std::size_t>(kind_));
      add(0, tr("training"), point.training.*score);
      if (point.validation) add(1, tr("validation"), *point.validation.*score);
    } else if (point.validation || !has_validation) {
      const std::vector<double> f1 = point.validation.value_or(point.training).class_f1;
      for (std::size_t label = 0; label < f1.size(); ++label) add(label, classes.value(to_row(label)), f1[label]);
    }
  }
  redraw();
}

QSize CurvePlot::figure_size() const {
  const auto named = std::ranges::count_if(
      curves_, [this](const auto& item) { return item.second.fold == curves_.rbegin()->second.fold; });
  return {440, 260 + 22 * static_cast<int>((named + 2) / 3)};
}

void CurvePlot::draw_content() {
  clearGraphs();
  double last_epoch = 5;
  double highest = 1;
  for (const auto& [key, curve] : curves_) {
    const bool is_latest = curve.fold == curves_.rbegin()->second.fold;
    if (!is_latest && kind_ == CurveKind::ClassF1) continue;
    QCPGraph* graph = addGraph();
    graph->setName(curve.name);
    graph->setData(curve.epochs, curve.values, true);
    graph->setPen(QPen(with_alpha(curve.colour, is_latest ? 255 : 70), is_latest ? 1.8 : 1));
    if (!is_latest) graph->removeFromLegend();
    if (curve.epochs.size() == 1) graph->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, 5));
    last_epoch = std::max(last_epoch, curve.epochs.back());
    // The first epoch's loss can dwarf the rest.
    highest = std::max(highest,
                       *std::max_element(curve.values.begin() + (curve.values.size() > 3 ? 1 : 0), curve.values.end()));
  }
  xAxis->setRange(0, last_epoch);
  yAxis->setRange(0, kind_ == CurveKind::Loss ? 1.15 * highest : 1.02);
  // On screen, the panel around the plot names it and its curves.
  yAxis->setLabel(is_exporting() ? accessibleName() : QString());
  show_legend(is_exporting() && !curves_.empty());
}

Sheet CurvePlot::numbers() const {
  Sheet sheet{{"fold", "curve", "epoch", accessibleName().toStdString()}};
  for (const auto& [key, curve] : curves_) {
    for (qsizetype point = 0; point < curve.epochs.size(); ++point) {
      sheet.push_back(
          {static_cast<double>(curve.fold + 1), curve.name.toStdString(), curve.epochs[point], curve.values[point]});
    }
  }
  return sheet;
}

}  // namespace isogloss::ui
