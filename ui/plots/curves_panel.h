#pragma once

#include <QLabel>
#include <QTimer>
#include <QWidget>
#include <vector>

#include "core/eval/curve.h"

namespace isogloss::ui {

class CurvePlot;

/// Loss, accuracy, macro F1 and each class's F1 against epoch.
class CurvesPanel : public QWidget {
  Q_OBJECT

 public:
  CurvesPanel();

  void show_curves(const QStringList& classes, std::vector<CurvePoint> points);
  void add(const CurvePoint& point);
  const std::vector<CurvePoint>& points() const { return points_; }

 private:
  void update_plots();

  QStringList classes_;
  std::vector<CurvePoint> points_;
  std::vector<CurvePlot*> plots_;
  QLabel* class_legend_;
  QTimer update_timer_;
};

}  // namespace isogloss::ui
