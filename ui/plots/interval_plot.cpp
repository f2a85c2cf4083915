#include "ui/plots/interval_plot.h"

#include "ui/base/qt_text.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

constexpr std::array<std::pair<const char*, double Scores::*>, 3> kPlottedScores{
    {{QT_TRANSLATE_NOOP("isogloss::ui::IntervalPlot", "Macro F1"), &Scores::macro_f1},
     {QT_TRANSLATE_NOOP("isogloss::ui::IntervalPlot", "Accuracy"), &Scores::accuracy},
     {QT_TRANSLATE_NOOP("isogloss::ui::IntervalPlot", "Balanced accuracy"), &Scores::balanced_accuracy}}};

}  // namespace

IntervalPlot::IntervalPlot() {
  setAccessibleName(tr("Scores"));
  xAxis->grid()->setVisible(false);
  setMinimumSize(300, 200);
  setAutoAddPlottableToLegend(false);
  redraw();
}

void IntervalPlot::show_sweep(const Experiment& experiment, std::span<const Trial> trials) {
  std::vector<Point> points;
  for (const Trial& trial : trials) {
    QStringList others;
    for (std::size_t axis = 1; axis < trial.levels.size(); ++axis)
      others << qt(experiment.axes[axis].name + " " + trial.levels[axis]);
    points.push_back({qt(trial.levels.empty() ? trial.name() : trial.levels.front()), others.join(", "),
                      trial.run ? std::optional(trial.run->evaluation) : std::nullopt});
  }
  show_points(experiment.axes.empty() ? QString() : qt(experiment.axes.front().name), std::move(points));
}

void IntervalPlot::show_groups(const QString& field, std::span<const GroupScore> groups) {
  std::vector<Point> points;
  for (const GroupScore& group : groups) points.push_back({.group = qt(group.value), .evaluation = group.evaluation});
  show_points(field, std::move(points));
}

void IntervalPlot::show_points(const QString& group_title, std::vector<Point> points) {
  points_ = std::move(points);
  groups_ = series_ = QStringList();
  for (const Point& point : points_) {
    groups_ << point.group;
    series_ << point.series;
  }
  groups_.removeDuplicates();
  series_.removeDuplicates();
  xAxis->setLabel(group_title);
  redraw();
}

QComboBox* IntervalPlot::make_score_chooser() {
  QComboBox* chooser = make_combo("plotted-score", tr("Score"));
  chooser->setMinimumContentsLength(14);
  for (const auto& [name, score] : kPlottedScores) chooser->addItem(tr(name));
  connect(chooser, &QComboBox::currentIndexChanged, this, [this](int index) {
    score_ = to_index(index);
    redraw();
  });
  return chooser;
}

QSize IntervalPlot::figure_size() const {
  return {std::max(680, 24 * to_row(points_.size())), 360 + 22 * static_cast<int>(series_.size() / 3)};
}

void IntervalPlot::draw_content() {
  clearPlottables();
  const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
  const QFontMetrics metrics(xAxis->tickLabelFont());
  int widest = 0;
  for (int place = 0; place < groups_.size(); ++place) {
    ticker->addTick(place, metrics.elidedText(groups_[place], Qt::ElideMiddle, 150));
    widest = std::max(widest, metrics.horizontalAdvance(groups_[place]));
  }
  xAxis->setTicker(ticker);
  xAxis->setTickLabelRotation(widest * groups_.size() > canvas_size().width() - 60 ? -30 : 0);
  xAxis->setRange(-0.5, static_cast<double>(groups_.size()) - 0.5);
  yAxis->setLabel(tr("%1, with its 95% interval").arg(tr(kPlottedScores.at(score_).first)));
  yAxis->setRange(0, 0.1);

  QCPGraph* baselines = addGraph();
  baselines->setName(tr("majority class"));
  baselines->setLineStyle(QCPGraph::lsNone);
  QPainterPath dash(QPointF(-3, 0));
  dash.lineTo(3, 0);
  baselines->setScatterStyle(QCPScatterStyle(dash, QPen(colours().muted, 1), Qt::NoBrush, 10));
  for (qsizetype place = 0; place < series_.size(); ++place) draw_series(place);
  baselines->addToLegend();
  show_legend(!points_.empty());
}

void IntervalPlot::draw_series(qsizetype place) {
  const auto score = kPlottedScores.at(score_).second;
  const QColor colour = class_colour(static_cast<std::size_t>(place));
  QCPGraph* dots = addGraph();
  dots->setName(series_[place]);
  dots->setLineStyle(QCPGraph::lsNone);
  dots->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, colour, 8));
  if (!series_[place].isEmpty()) dots->addToLegend();
  auto* bars = new QCPErrorBars(xAxis, yAxis);
  bars->setDataPlottable(dots);
  bars->setPen(QPen(colour, 1.5));
  bars->setSymbolGap(0);
  const double offset = 0.6 * (static_cast<double>(place) + 0.5) / static_cast<double>(series_.size()) - 0.3;
  for (const auto& [group, series, result] : points_) {
    if (series != series_[place] || !result) continue;
    const double x = static_cast<double>(groups_.indexOf(group)) + offset;
    dots->addData(x, result->scores.*score);
    bars->addData(result->scores.*score - result->low.*score, result->high.*score - result->scores.*score);
    graph(0)->addData(x, result->majority.*score);
    yAxis->setRangeUpper(std::max({yAxis->range().upper, result->high.*score + 0.03, result->majority.*score + 0.03}));
  }
}

Sheet IntervalPlot::numbers() const {
  Sheet sheet{{"group", "series", "speakers", "score", "value", "low", "high", "majority class"}};
  for (const auto& [group, series, result] : points_) {
    if (!result) continue;
    for (const auto& [name, score] : kPlottedScores) {
      sheet.push_back({group.toStdString(), series.toStdString(), static_cast<double>(result->speakers), name,
                       result->scores.*score, result->low.*score, result->high.*score, result->majority.*score});
    }
  }
  return sheet;
}

}  // namespace isogloss::ui
