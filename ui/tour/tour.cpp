#include "ui/tour/tour.h"

#include <QAccessible>

#include "ui/style/theme.h"
#include "ui/style/widgets.h"
#include "ui/workbench.h"

namespace isogloss::ui {
namespace {

/// Beside the target where there is room, or else in its lower right corner.
QPoint place_card(QSize card, const QRect& target, const QRect& room) {
  constexpr int kGap = 12;
  const int top = std::max(room.top(), std::min(target.top(), room.bottom() - card.height() - 3 * kGap));
  const int left = std::max(room.left(), std::min(target.left(), room.right() - card.width() - kGap));
  for (const QPoint place : {QPoint(target.right() + kGap, top), QPoint(left, target.top() - 4 * kGap - card.height()),
                             QPoint(target.left() - kGap - card.width(), top)}) {
    if (room.contains(QRect(place, card))) return place;
  }
  return target.bottomRight() - QPoint(card.width() + 2 * kGap, card.height() + 2 * kGap);
}

}  // namespace

Tour::Tour(Workbench* workbench)
    : workbench_(workbench),
      steps_(make_tour_steps(workbench->session(), workbench)),
      ring_(new QFrame(workbench)),
      count_(make_label({}, "muted")),
      title_(make_label({}, "title")),
      text_(make_paragraph()),
      leave_(make_button(tr("&Leave the tour"), "leave-tour")),
      next_(make_button({}, "tour-next", {}, true)) {
  delete workbench->findChild<Tour*>();
  setParent(workbench);
  setObjectName("tour");
  setAccessibleName(tr("Tour"));
  setAttribute(Qt::WA_NoMousePropagation);
  ring_->setObjectName("tour-ring");
  ring_->setAttribute(Qt::WA_TransparentForMouseEvents);
  title_->setObjectName("tour-title");
  text_->setObjectName("tour-text");
  setLayout(column({row({title_, Stretch{}, count_}), text_, row({leave_, Stretch{}, next_})}, 10));
  layout()->setContentsMargins(16, 14, 16, 14);
  set_width(this, 330);

  connect(leave_, &QPushButton::clicked, this, &QObject::deleteLater);
  connect(next_, &QPushButton::clicked, this, &Tour::go_on);
  // What the user does, and where the controls lie, is told by no one signal.
  connect(&timer_, &QTimer::timeout, this, &Tour::follow_user);
  connect(&workbench->session(), &Session::page_wanted, this, &Tour::follow_user);
  timer_.start(100);
  follow_user();
  show();
}

Tour::~Tour() { delete ring_; }

void Tour::follow_user() {
  Session& session = workbench_->session();
  if (!step_ && session.corpus().recordings.empty()) {
    if (!session.importer().is_running()) deleteLater();  // Making the demo has failed or was cancelled.
    title_->setText(tr("A short tour"));
    say(tr("The demo's voices are being made on this computer. It takes a few seconds."));
    next_->hide();
    return point_at(nullptr);
  }
  if (!step_) {
    step_ = 0;
    session.select_cell({});
    workbench_->show_page(steps_.front().page);
  }
  const TourStep& step = steps_[*step_];
  if (step.is_possible && !step.is_possible()) return go_to(*step_ - 1);
  if (step.is_done && step.is_done()) return go_to(*step_ + 1);

  const bool is_there = workbench_->page() == step.page;
  const QAbstractButton* door = workbench_->page_button(step.page);
  const QString text =
      is_there ? step.text : step.way.arg(Workbench::page_key(step.page).toString(QKeySequence::NativeText));
  const bool is_last = is_there && *step_ + 1 == steps_.size();
  count_->setText(tr("%1 of %2").arg(*step_ + 1).arg(steps_.size()));
  title_->setText(step.title);
  next_->setText(is_last ? tr("Fi&nish") : tr("&Next"));
  next_->setVisible(!is_there || !step.is_done || step.do_it != nullptr);
  leave_->setVisible(!is_last);
  say(text);
  point_at(is_there ? workbench_->findChild<QWidget*>(step.target) : door);
}

void Tour::say(const QString& text) {
  if (text == text_->text()) return;
  text_->setText(text);
  setAccessibleDescription(text);
  QAccessibleEvent news(this, QAccessible::Alert);
  QAccessible::updateAccessibility(&news);
}

void Tour::go_to(std::size_t step) {
  step_ = step;
  follow_user();
}

void Tour::go_on() {
  const std::size_t before = *step_;
  const TourStep& step = steps_[before];
  if (workbench_->page() != step.page) {
    workbench_->show_page(step.page);
    return follow_user();
  }
  if (step.do_it) step.do_it();
  if (before + 1 == steps_.size()) return deleteLater();
  go_to(before + 1);
}

void Tour::point_at(const QWidget* target) {
  const QRect room = workbench_->rect();
  resize(width(), layout()->totalHeightForWidth(width()));
  const bool is_seen = target != nullptr && target->isVisible();
  ring_->setVisible(is_seen);
  const QRect area = is_seen ? QRect(target->mapTo(workbench_, QPoint()), target->size()) : room.adjusted(0, 0, 0, -20);
  // A button needs a gap to stand apart from the ring, but a list has its title right above it.
  const int margin = qobject_cast<const QAbstractButton*>(target) != nullptr ? 5 : 2;
  ring_->setGeometry(area + QMargins(margin, margin, margin, margin));
  move(place_card(size(), area, room));
}

}  // namespace isogloss::ui
