#include "ui/job_bar.h"

#include <QProgressBar>

#include "ui/style/widgets.h"

namespace isogloss::ui {

QWidget* make_job_bar(JobRunner& runner) {
  constexpr int kSteps = 1000;
  QLabel* text = make_label({}, "muted");
  auto* progress = new QProgressBar;
  progress->setRange(0, kSteps);
  progress->setTextVisible(false);
  progress->setFixedWidth(140);
  QPushButton* cancel = make_button(QObject::tr("Cancel"), "cancel-job");
  QWidget* bar = make_panel(row({text, progress, cancel}));
  bar->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
  bar->hide();
  // With the focus, a Space that was meant to play would cancel the job.
  cancel->setFocusPolicy(Qt::NoFocus);
  cancel->setShortcut(Qt::CTRL | Qt::Key_Period);
  QObject::connect(cancel, &QPushButton::clicked, &runner, &JobRunner::stop);
  QObject::connect(&runner, &JobRunner::running_changed, bar, &QWidget::setVisible);
  QObject::connect(&runner, &JobRunner::progressed, bar,
                   [text, progress](const QString& stage, double fraction, const QString& remaining) {
                     text->setText(remaining.isEmpty() ? stage : stage + ", " + remaining);
                     progress->setValue(static_cast<int>(fraction * kSteps));
                   });
  return bar;
}

}  // namespace isogloss::ui
