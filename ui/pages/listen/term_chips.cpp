#include "ui/pages/listen/term_chips.h"

#include <QPainter>
#include <QScrollBar>

#include "ui/base/qt_text.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

QIcon swatch(const QColor& colour) {
  QPixmap image(48, 48);
  image.fill(Qt::transparent);
  QPainter painter(&image);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  painter.drawEllipse(8, 8, 32, 32);
  painter.end();
  return image;
}

TermChips::TermChips() {
  setWidgetResizable(true);
  setFocusPolicy(Qt::NoFocus);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  rebuild();
  connect(horizontalScrollBar(), &QScrollBar::rangeChanged, this, [this](int, int most) {
    setFixedHeight(widget()->sizeHint().height() + (most > 0 ? horizontalScrollBar()->sizeHint().height() : 0));
  });
}

void TermChips::show_terms(const std::vector<Term>& terms, const std::string& current) {
  if (std::exchange(terms_, terms) != terms) rebuild();
  for (std::size_t index = 0; index < terms.size(); ++index) buttons_[index]->setChecked(terms[index].text == current);
}

void TermChips::rebuild() {
  QBoxLayout* layout = row({}, 4);
  buttons_.clear();
  for (std::size_t index = 0; index < terms_.size(); ++index) {
    auto* button = new QToolButton;
    const QString key = index < kTermKeys ? QString("%1  ").arg((index + 1) % kTermKeys) : QString();
    button->setText(key + plain_caption(fontMetrics().elidedText(qt(terms_[index].text), Qt::ElideRight, 160)));
    button->setIcon(swatch(terms_[index].colour));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setCheckable(true);
    button->setFocusPolicy(Qt::NoFocus);
    connect(button, &QToolButton::clicked, this, [this, index] { emit chosen(index); }, Qt::QueuedConnection);
    layout->addWidget(button);
    buttons_.push_back(button);
  }
  layout->addStretch();
  setWidget(make_panel(layout));
  setFixedHeight(widget()->sizeHint().height());
}

}  // namespace isogloss::ui
