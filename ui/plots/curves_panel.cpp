#include "ui/plots/curves_panel.h"

#include <QGridLayout>

#include "ui/plots/curve_plot.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

QString legend_html(const QStringList& names) {
  constexpr int kMostNames = 12;
  QStringList entries;
  for (const QString& name : names.mid(0, kMostNames)) {
    const QString dot =
        "<span style='color:" + class_colour(static_cast<std::size_t>(entries.size())).name() + "'>●</span>";
    entries << dot + "&nbsp;" + name.toHtmlEscaped().replace(' ', "&nbsp;");
  }
  return entries.join("&nbsp;&nbsp; ") + (names.size() > kMostNames ? " …" : "");
}

QLabel* make_legend(const QStringList& names) {
  QLabel* legend = make_label(legend_html(names), "muted");
  legend->setTextFormat(Qt::RichText);
  return legend;
}

}  // namespace

CurvesPanel::CurvesPanel() : class_legend_(make_legend({})) {
  setObjectName("curves");
  class_legend_->setWordWrap(true);
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins({});
  grid->setSpacing(10);
  for (const CurveKind kind : {CurveKind::Loss, CurveKind::Accuracy, CurveKind::MacroF1, CurveKind::ClassF1}) {
    CurvePlot* plot = plots_.emplace_back(new CurvePlot(kind));
    QBoxLayout* heading = row({make_label(plot->accessibleName(), "heading"), Stretch{}, plot->make_export_button()});
    QBoxLayout* content = column({heading, Growing{plot}}, 2);
    kind == CurveKind::ClassF1 ? content->addWidget(class_legend_)
                               : heading->insertWidget(2, make_legend({tr("training"), tr("validation")}));
    const int place = static_cast<int>(kind);
    grid->addWidget(make_card(content, 10), place / 2, place % 2);
    grid->setRowStretch(place / 2, 1);
    grid->setColumnStretch(place % 2, 1);
  }
  update_timer_.setSingleShot(true);
  update_timer_.setInterval(250);
  connect(&update_timer_, &QTimer::timeout, this, &CurvesPanel::update_plots);
}

void CurvesPanel::show_curves(const QStringList& classes, std::vector<CurvePoint> points) {
  class_legend_->setText(legend_html(classes));
  classes_ = classes;
  points_ = std::move(points);
  update_plots();
}

void CurvesPanel::add(const CurvePoint& point) {
  points_.push_back(point);
  if (!update_timer_.isActive()) update_timer_.start();
}

void CurvesPanel::update_plots() {
  for (CurvePlot* plot : plots_) plot->show_curves(classes_, points_);
}

}  // namespace isogloss::ui
