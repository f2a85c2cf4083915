#pragma once

#include <qcustomplot.h>

namespace isogloss::ui {

/// A QCustomPlot in the theme's colours.
class ThemedPlot : public QCustomPlot {
  Q_OBJECT

 protected:
  /// Draws the content anew. Subclasses call `redraw` once they are constructed.
  virtual void draw_content() = 0;
  void redraw();
  void changeEvent(QEvent* event) override;
};

}  // namespace isogloss::ui
