#include "ui/pages/words/vowel_plot.h"

#include "ui/base/qt_text.h"
#include "ui/style/class_symbol.h"
#include "ui/style/theme.h"

namespace isogloss::ui {

VowelPlot::VowelPlot() {
  setObjectName("vowel-plot");
  setAccessibleName(tr("Vowels"));
  setMinimumSize(320, 240);
  setAutoAddPlottableToLegend(false);
  legend->setWrap(5);
  xAxis->setLabel(tr("F2, normalised by speaker (Lobanov)"));
  yAxis->setLabel(tr("F1, normalised by speaker"));
  for (QCPAxis* axis : {xAxis, yAxis}) axis->setRangeReversed(true);
  addLayer("spokes", layer("main"), limBelow);
  addLayer("names", layer("main"), limAbove);
  connect(this, &QCustomPlot::itemClick, this, [this](QCPAbstractItem* item) {
    if (!item->objectName().isEmpty()) emit vowel_clicked(item->objectName());
  });
  redraw();
}

void VowelPlot::show_vowels(VowelSpace space) {
  space_ = std::move(space);
  redraw();
}

void VowelPlot::draw_content() {
  clearPlottables();
  clearItems();
  for (std::size_t group = 0; group < space_.classes.size(); ++group) draw_class(group);
  for (auto first = space_.vowels.begin(); first != space_.vowels.end();) {
    const auto of_classes = std::ranges::equal_range(space_.vowels, first->text, {}, &ClassVowel::text);
    draw_vowel(of_classes);
    first = of_classes.end();
  }
  rescaleAxes();
  for (QCPAxis* axis : {xAxis, yAxis}) axis->setRange(axis->range().lower - 0.3, axis->range().upper + 0.3);
  show_legend(!space_.vowels.empty());
}

void VowelPlot::draw_class(std::size_t group) {
  if (std::ranges::count(space_.vowels, group, &ClassVowel::group) == 0) return;
  const Symbol symbol = class_symbol(group);
  const QColor colour(symbol.colour);
  const auto cornered = symbol.corners == 3 ? QCPScatterStyle::ssTriangle : QCPScatterStyle::ssDiamond;
  QCPGraph* dots = addGraph();
  dots->setLineStyle(QCPGraph::lsNone);
  dots->setScatterStyle({symbol.corners == 0 ? QCPScatterStyle::ssCircle : cornered, colour, colour, 7});
  dots->setName(QFontMetrics(legend->font()).elidedText(qt(space_.classes[group]), Qt::ElideRight, 110));
  if (group < kClassSymbols) dots->addToLegend();
  for (const ClassVowel& vowel : space_.vowels) {
    if (vowel.group != group) continue;
    const auto [f1, f2] = vowel.normalised;
    dots->addData(f2, f1);
    auto* halo = new QCPItemEllipse(this);
    halo->setObjectName(qt(vowel.text));
    halo->setLayer("spokes");
    halo->setPen(Qt::NoPen);
    halo->setBrush(with_alpha(colour, 38));
    halo->topLeft->setCoords(f2 + 2 * vowel.error.f2, f1 - 2 * vowel.error.f1);
    halo->bottomRight->setCoords(f2 - 2 * vowel.error.f2, f1 + 2 * vowel.error.f1);
  }
}

void VowelPlot::draw_vowel(std::span<const ClassVowel> of_classes) {
  QPointF centre;
  for (const ClassVowel& vowel : of_classes)
    centre += QPointF(vowel.normalised.f2, vowel.normalised.f1) / static_cast<double>(of_classes.size());
  for (const ClassVowel& vowel : of_classes) {
    auto* spoke = new QCPItemLine(this);
    spoke->setSelectable(false);
    spoke->setLayer("spokes");
    spoke->setPen(with_alpha(QColor(class_symbol(vowel.group).colour), 150));
    spoke->start->setCoords(centre);
    spoke->end->setCoords(vowel.normalised.f2, vowel.normalised.f1);
  }
  auto* name = new QCPItemText(this);
  QFont font = drawing_font();
  font.setPointSizeF(1.3 * font.pointSizeF());
  name->setObjectName(qt(of_classes[0].text));
  name->setLayer("names");
  name->setText(name->objectName());
  name->setFont(font);
  name->setColor(colours().text);
  name->setPositionAlignment(Qt::AlignHCenter | Qt::AlignBottom);
  name->position->setCoords(centre);
}

}  // namespace isogloss::ui
