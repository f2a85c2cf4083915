#pragma once

#include "core/eval/curve.h"
#include "ui/plots/themed_plot.h"

namespace isogloss::ui {

enum class CurveKind : std::uint8_t { Loss, Accuracy, MacroF1, ClassF1 };

/// A score against epoch. The latest fold is bold, and earlier ones are faint.
class CurvePlot : public ThemedPlot {
  Q_OBJECT

 public:
  explicit CurvePlot(CurveKind kind);

  void show_curves(const QStringList& classes, std::span<const CurvePoint> points);
  QSize figure_size() const override;

 private:
  struct Curve {
    QString name;
    std::size_t fold = 0;
    QColor colour;
    QVector<double> epochs;
    QVector<double> values;
  };

  void draw_content() final;
  Sheet numbers() const override;

  CurveKind kind_;
  /// By fold, and then by place in the legend.
  std::map<std::pair<std::size_t, std::size_t>, Curve> curves_;
};

}  // namespace isogloss::ui
