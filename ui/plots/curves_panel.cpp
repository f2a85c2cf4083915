#include "ui/plots/curves_panel.h"

#include <QGridLayout>
#include <map>

#include "ui/plots/themed_plot.h"
#include "ui/qt_text.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

struct Curve {
  QColor colour;
  bool is_current = true;
  QVector<double> epochs;
  QVector<double> values;

  void add(double epoch, double value) {
    epochs << epoch;
    values << value;
  }
};

namespace {

QColor training_colour() { return class_colour(0); }
QColor validation_colour() { return class_colour(1); }

QString legend_html(const QStringList& names, const std::function<QColor(std::size_t)>& colour) {
  constexpr int kMostNames = 12;
  QStringList entries;
  for (const QString& name : names.mid(0, kMostNames)) {
    const QString dot = "<span style='color:" + colour(static_cast<std::size_t>(entries.size())).name() + "'>●</span>";
    entries << dot + "&nbsp;" + name.toHtmlEscaped().replace(' ', "&nbsp;");
  }
  return entries.join("&nbsp;&nbsp; ") + (names.size() > kMostNames ? " …" : "");
}

QLabel* make_legend() {
  QLabel* legend = make_label({}, "muted");
  legend->setTextFormat(Qt::RichText);
  return legend;
}

std::vector<Curve> score_curves(const std::vector<CurvePoint>& points, double CurveScores::* score) {
  std::map<std::pair<std::size_t, bool>, Curve> by_fold;
  for (const CurvePoint& point : points) {
    by_fold[{point.fold, false}].add(point.epoch, point.training.*score);
    if (point.validation) by_fold[{point.fold, true}].add(point.epoch, *point.validation.*score);
  }
  std::vector<Curve> curves;
  for (auto& [key, curve] : by_fold) {
    curve.colour = key.second ? validation_colour() : training_colour();
    curve.is_current = key.first == points.back().fold;
    curves.push_back(curve);
  }
  return curves;
}

/// Of the latest fold: on its validation speakers, or on its training speakers if it has none.
std::vector<Curve> class_curves(const std::vector<CurvePoint>& points, bool has_validation) {
  std::vector<Curve> curves;
  for (const CurvePoint& point : points) {
    if (point.fold != points.back().fold || (has_validation && !point.validation)) continue;
    const std::vector<double> f1 = point.validation.value_or(point.training).class_f1;
    while (curves.size() < f1.size()) curves.push_back({.colour = class_colour(curves.size())});
    for (std::size_t label = 0; label < f1.size(); ++label) curves[label].add(point.epoch, f1[label]);
  }
  return curves;
}

}  // namespace

class CurvePlot : public ThemedPlot {
 public:
  explicit CurvePlot(bool is_share) : is_share_(is_share) {
    const auto whole_numbers = QSharedPointer<QCPAxisTickerFixed>::create();
    whole_numbers->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
    xAxis->setTicker(whole_numbers);
    xAxis->setLabel(CurvesPanel::tr("epoch"));
    xAxis->grid()->setVisible(false);
    axisRect()->setMinimumMargins({30, 8, 10, 20});
    setMinimumSize(160, 110);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    redraw();
  }

  void set_curves(std::vector<Curve> curves) {
    curves_ = std::move(curves);
    redraw();
  }

 private:
  void draw_content() final {
    clearGraphs();
    double last_epoch = 5;
    double highest = 1;
    for (const Curve& curve : curves_) {
      QCPGraph* graph = addGraph();
      graph->setData(curve.epochs, curve.values, true);
      graph->setPen(QPen(with_alpha(curve.colour, curve.is_current ? 255 : 70), curve.is_current ? 1.8 : 1));
      if (curve.epochs.size() == 1) graph->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, 5));
      last_epoch = std::max(last_epoch, curve.epochs.back());
      // The first epoch's loss can dwarf the rest.
      highest = std::max(
          highest, *std::max_element(curve.values.begin() + (curve.values.size() > 3 ? 1 : 0), curve.values.end()));
    }
    xAxis->setRange(0, last_epoch);
    yAxis->setRange(0, is_share_ ? 1.02 : 1.15 * highest);
  }

  bool is_share_;
  std::vector<Curve> curves_;
};

CurvesPanel::CurvesPanel() : class_legend_(make_legend()) {
  setObjectName("curves");
  class_legend_->setWordWrap(true);
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins({});
  grid->setSpacing(10);
  for (const QString& title : {tr("Loss"), tr("Accuracy"), tr("Macro F1"), tr("F1 of each class")}) {
    const int place = to_row(plots_.size());
    CurvePlot* plot = plots_.emplace_back(new CurvePlot(place > 0));
    plot->setAccessibleName(title);
    QBoxLayout* heading = row({make_label(title, "heading"), Stretch{}});
    QBoxLayout* content = column({heading, Growing{plot}}, 2);
    if (place == 3) {
      content->addWidget(class_legend_);
    } else {
      QLabel* legend = make_legend();
      legend->setText(legend_html({tr("training"), tr("validation")}, [](std::size_t index) {
        return index == 0 ? training_colour() : validation_colour();
      }));
      heading->addWidget(legend);
    }
    grid->addWidget(make_card(content, 10), place / 2, place % 2);
    grid->setRowStretch(place / 2, 1);
    grid->setColumnStretch(place % 2, 1);
  }
  update_timer_.setSingleShot(true);
  update_timer_.setInterval(250);
  connect(&update_timer_, &QTimer::timeout, this, &CurvesPanel::update_plots);
}

void CurvesPanel::show_curves(const QStringList& classes, std::vector<CurvePoint> points) {
  class_legend_->setText(legend_html(classes, class_colour));
  points_ = std::move(points);
  update_plots();
}

void CurvesPanel::add(const CurvePoint& point) {
  points_.push_back(point);
  if (!update_timer_.isActive()) update_timer_.start();
}

void CurvesPanel::update_plots() {
  plots_[0]->set_curves(score_curves(points_, &CurveScores::loss));
  plots_[1]->set_curves(score_curves(points_, &CurveScores::accuracy));
  plots_[2]->set_curves(score_curves(points_, &CurveScores::macro_f1));
  const bool has_validation =
      std::ranges::any_of(points_, [](const CurvePoint& point) { return point.validation.has_value(); });
  plots_[3]->set_curves(class_curves(points_, has_validation));
}

}  // namespace isogloss::ui
