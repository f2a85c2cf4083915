#include "ui/pages/teach/split_sketch.h"

#include <QPainter>
#include <QPainterPath>
#include <algorithm>
#include <array>

#include "ui/style/theme.h"

namespace isogloss::ui {
namespace {

constexpr int kSketchChunks = 10;
/// For each speaker, the two chunks that a random split might test.
constexpr std::array<std::array<int, 2>, 5> kSketchTested{{{2, 7}, {0, 4}, {5, 6}, {1, 9}, {3, 8}}};
constexpr int kSketchRows = kSketchTested.size() + 1;

}  // namespace

SplitSketch::SplitSketch(bool is_by_speaker) : is_by_speaker_(is_by_speaker) {
  setAccessibleName(is_by_speaker ? tr("All chunks of one speaker in five are tested")
                                  : tr("A fifth of every speaker's chunks are tested"));
}

QSize SplitSketch::minimumSizeHint() const { return {200, kSketchRows * fontMetrics().height()}; }

void SplitSketch::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(colours().muted);
  const double left = fontMetrics().horizontalAdvance(tr("Speaker %1").arg(8)) + 12;
  const QSizeF cell((width() - left) / kSketchChunks,
                    std::min(1.0 * height() / kSketchRows, 2.4 * fontMetrics().height()));
  const auto paint_chunk = [&](const QRectF& area, bool is_tested) {
    QPainterPath box;
    box.addRoundedRect(area.adjusted(2, 2, -2, -2), 4, 4);
    painter.fillPath(box, is_tested ? class_colour(1) : colours().border);
  };
  double top = (height() - kSketchRows * cell.height()) / 2;
  for (int speaker = 1; const auto& tested : kSketchTested) {
    painter.drawText(QRectF(0, top, left, cell.height()), Qt::AlignVCenter, tr("Speaker %1").arg(speaker));
    for (int chunk = 0; chunk < kSketchChunks; ++chunk) {
      paint_chunk({QPointF(left + chunk * cell.width(), top), cell},
                  is_by_speaker_ ? speaker == 4 : std::ranges::count(tested, chunk) > 0);
    }
    top += cell.height();
    ++speaker;
  }
  const double side = fontMetrics().height();
  for (double x = left; const bool is_tested : {false, true}) {
    const QString meaning = is_tested ? tr("a chunk to test on") : tr("a chunk to learn from");
    paint_chunk({x, top + (cell.height() - side) / 2, side, side}, is_tested);
    painter.drawText(QRectF(x + side + 4, top, width(), cell.height()), Qt::AlignVCenter, meaning);
    x += 2 * side + fontMetrics().horizontalAdvance(meaning);
  }
}

}  // namespace isogloss::ui
