#include "ui/style/fitting_label.h"

#include <QStylePainter>

#include "ui/base/qt_text.h"

namespace isogloss::ui {
namespace {

constexpr const char* kPartJoint = " · ";

}  // namespace

FittingLabel::FittingLabel(const char* name) {
  setObjectName(name);
  setTextFormat(Qt::PlainText);
  setProperty("role", "muted");
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void FittingLabel::set_parts(const QStringList& parts) {
  parts_.clear();
  for (const QString& part : parts) parts_ << part.simplified();
  setText(parts_.join(kPartJoint));
  setToolTip(parts.empty() ? QString() : plain_tool_tip(parts.join('\n')));
}

QString FittingLabel::shown_text() const {
  const int room = contentsRect().width();
  const auto fits = [&](const QString& line) { return fontMetrics().horizontalAdvance(line) <= room; };
  if (fits(text())) return text();
  QString shown = fontMetrics().elidedText(text(), Qt::ElideRight, room);
  for (qsizetype count = 1; count < parts_.size(); ++count) {
    const QString line = parts_.first(count).join(kPartJoint) + " …";
    if (!fits(line)) break;
    shown = line;
  }
  return shown;
}

void FittingLabel::paintEvent(QPaintEvent* /*event*/) {
  QStylePainter(this).drawItemText(contentsRect(), static_cast<int>(alignment()), palette(), isEnabled(), shown_text(),
                                   foregroundRole());
}

}  // namespace isogloss::ui
