#pragma once

#include <QLabel>

namespace isogloss::ui {

/// A quiet line of plain text that takes the room it is given. It shows as many whole parts as fit, and an
/// ellipsis for the rest. Its tool tip has them all.
class FittingLabel : public QLabel {
 public:
  explicit FittingLabel(const char* name);

  void set_parts(const QStringList& parts);
  QString shown_text() const;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QStringList parts_;
};

}  // namespace isogloss::ui
