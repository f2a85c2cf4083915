#include "ui/presentation.h"

#include <QEvent>
#include <QScreen>
#include <QWidget>
#include <QWindow>
#include <algorithm>

#include "ui/style/theme.h"

namespace isogloss::ui {

PresentationAction::PresentationAction(QWidget* window) : QAction(tr("&Presentation"), window), window_(window) {
  setObjectName("presentation");
  setCheckable(true);
  setShortcut(Qt::Key_F11);
  window->installEventFilter(this);
  connect(this, &QAction::toggled, this, [this](bool is_on) {
    connect(window_->windowHandle(), &QWindow::screenChanged, this, &PresentationAction::fit_type,
            Qt::UniqueConnection);
    fit_type();
    window_->setWindowState(window_->windowState().setFlag(Qt::WindowFullScreen, is_on));
  });
}

void PresentationAction::fit_type() {
  // The largest at which every page fits the smallest projector. A larger screen shows the same picture.
  constexpr double kProjectorScale = 1.3;
  const QSizeF screen = window_->screen()->size();
  set_type_scale(isChecked() ? std::max(1.0, kProjectorScale * std::min(screen.width() / 1280, screen.height() / 720))
                             : 1);
}

bool PresentationAction::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::Close) setChecked(false);
  return false;
}

}  // namespace isogloss::ui
