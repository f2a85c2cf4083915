#include "ui/pages/teach/class_pad.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QSpinBox>

#include "ui/base/qt_text.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

constexpr int kAnswerKeys = 9;

/// Leaves Space to the player.
class HandsBox : public QSpinBox {
 public:
  bool event(QEvent* event) override {
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space)
      return false;
    return QSpinBox::event(event);
  }
};

}  // namespace

ClassPad::ClassPad(const char* name, const QString& purpose, QWidget* view) {
  setObjectName(name);
  setWidgetResizable(true);
  setFocusPolicy(Qt::NoFocus);
  for (int index = 0; index < kAnswerKeys; ++index) {
    make_action(view, purpose, {QKeySequence(Qt::Key_1 + index)}, [this, index] {
      if (index < std::ssize(buttons_)) button(to_index(index))->click();
    })->setAutoRepeat(false);
  }
}

void ClassPad::show_classes(const QStringList& classes, bool counts_hands) {
  constexpr int kMostHands = 999;
  buttons_.clear();
  counts_.clear();
  const int columns = classes.size() == 2 || classes.size() == 4 ? 2 : 3;
  auto* grid = new QGridLayout;
  grid->setContentsMargins({});
  grid->setSpacing(10);
  for (int label = 0; label < classes.size(); ++label) {
    const QString key = label < kAnswerKeys && !counts_hands ? QString("%1   ").arg(label + 1) : QString();
    QPushButton* choice = buttons_.emplace_back(make_button(key + plain_caption(classes[label]), "", {}));
    choice->setObjectName(QString("%1-%2").arg(objectName()).arg(label));
    choice->setProperty("role", "answer");
    choice->setToolTip(plain_tool_tip(classes[label]));
    choice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QBoxLayout* cell = row({Growing{choice}}, 4);
    grid->addLayout(cell, label / columns, label % columns);
    grid->setColumnStretch(label % columns, 1);
    if (!counts_hands) {
      connect(choice, &QPushButton::clicked, this, [this, label] { emit chosen(to_index(label)); });
      continue;
    }
    QSpinBox* count = counts_.emplace_back(new HandsBox);
    count->setObjectName(QString("hands-%1").arg(label));
    count->setAccessibleName(tr("Hands for %1").arg(classes[label]));
    count->setProperty("role", "large");
    count->setMaximum(kMostHands);
    count->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    choice->setFocusPolicy(Qt::NoFocus);
    cell->addWidget(count);
    connect(choice, &QPushButton::clicked, count, &QSpinBox::stepUp);
    connect(count, &QSpinBox::valueChanged, this, &ClassPad::hands_changed);
  }
  setWidget(make_panel(grid));
  if (counts_hands) counts_.front()->setFocus(Qt::TabFocusReason);
}

std::vector<std::size_t> ClassPad::hands() const {
  std::vector<std::size_t> counted(counts_.size());
  std::ranges::transform(counts_, counted.begin(), [](const QSpinBox* count) { return to_index(count->value()); });
  return counted;
}

void ClassPad::reveal(std::size_t truth, std::optional<std::size_t> choice) {
  widget()->setEnabled(false);
  if (choice) set_role(button(*choice), "wrong");
  set_role(button(truth), "right");
  ensureWidgetVisible(button(truth));
}

}  // namespace isogloss::ui
