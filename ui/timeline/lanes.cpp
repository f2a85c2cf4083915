#include "ui/timeline/lanes.h"

#include <algorithm>

#include "ui/base/qt_text.h"
#include "ui/style/theme.h"

namespace isogloss::ui {
namespace {

double round_seconds(double least) {
  if (least <= 10) return round_step(least);
  for (const double step : {15, 30, 60, 120, 300, 600, 900, 1800}) {
    if (step >= least) return step;
  }
  return 3600 * std::ceil(least / 3600);
}

/// Fills stretches of a lane, joining those that touch on screen, so that thousands cost no more than the lane is wide.
class RunFiller {
 public:
  explicit RunFiller(QPainter& painter) : painter_(&painter) {}

  void add(QRectF area, const QBrush& brush) {
    area.setWidth(std::max(area.width(), 0.5));
    if (area.left() > run_.right() + 0.25 || (brush != brush_ && run_.width() >= 1)) finish();
    if (run_.isNull()) brush_ = brush;
    run_ = run_.united(area);
  }
  void finish() {
    if (!run_.isNull()) painter_->fillRect(std::exchange(run_, {}), brush_);
  }

 private:
  QPainter* painter_;
  QRectF run_;
  QBrush brush_;
};

QColor colour_of(const Annotation& item, const Tier& tier, const Vocabulary& vocabulary) {
  if (const Term* term = vocabulary.find(item.text)) return term->colour;
  if (!vocabulary.allows(item.text)) return colours().warning;
  if (item.text.empty() || tier.name == kExcludedTier) return colours().faint;
  return tier.name == kVoiceTier ? class_colour(item.text == kSpeechText ? 1 : 7) : colours().accent;
}

void paint_text_within(QPainter& painter, const QRectF& box, const std::string& text, Qt::Alignment place) {
  if (box.width() < 9 || text.empty()) return;
  const QString line = qt(text).left(400).simplified();
  const QString shown = painter.fontMetrics().elidedText(line, Qt::ElideRight, static_cast<int>(box.width()));
  if (shown.size() < line.size() && shown.size() < 2) return;
  painter.setPen(colours().text);
  painter.drawText(box, static_cast<int>(place | Qt::AlignVCenter | Qt::TextDontClip), shown);
}

void paint_interval(QPainter& painter, const QRectF& box, const std::string& text, const QColor& colour,
                    bool is_selected) {
  painter.fillRect(box, with_alpha(colour, is_selected ? 120 : text.empty() ? 20 : 48));
  for (const double x : {box.left(), box.right()})
    painter.fillRect(QRectF(x - 0.5, box.top(), 1, box.height()), colour);
  paint_text_within(painter, box.adjusted(1, 0, -1, 0), text, Qt::AlignHCenter);
}

/// `box` reaches from the point to the next one.
void paint_point(QPainter& painter, const QRectF& box, const std::string& text, const QColor& colour,
                 bool is_selected) {
  const double size = is_selected ? 6 : 4;
  const QPointF top = box.topLeft();
  painter.fillRect(QRectF(top.x() - size / 6, top.y(), size / 3, box.height()), colour);
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  painter.drawPolygon(QPolygonF{top - QPointF(size, 0), top + QPointF(size, 0), top + QPointF(0, 1.5 * size)});
  paint_text_within(painter, box.adjusted(size + 1, 0, -2, 0), text, Qt::AlignLeft);
}

/// For each column of device pixels, from the pyramid or, when zoomed in past its blocks, from the samples.
std::vector<Peak> column_peaks(const Sound& sound, std::int64_t first, std::int64_t end, std::int64_t columns) {
  std::vector<float> samples;
  if (end - first < 2 * columns * PeakPyramid::kBlockSamples) {
    samples.resize(static_cast<std::size_t>(end - first + 1));
    sound.samples().read(first, samples);
  }
  std::vector<Peak> peaks;
  for (std::int64_t column = 0; column < columns; ++column) {
    const std::int64_t from = (end - first) * column / columns;
    const std::int64_t to = (end - first) * (column + 1) / columns + 1;  // One more joins it to the next column.
    peaks.push_back(samples.empty() ? sound.peak(first + from, first + to)
                                    : Peak::of({samples.begin() + from, samples.begin() + to}));
  }
  return peaks;
}

}  // namespace

double round_step(double least) {
  const double decade = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * decade >= least) return factor * decade;
  }
  return 10 * decade;
}

void paint_ruler(QPainter& painter, const QRectF& area, const TimeAxis& axis) {
  const double step = round_seconds(to_seconds(axis.view.length()) * 100 / axis.width);
  const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 1e-9)));
  for (auto tick = static_cast<std::int64_t>(to_seconds(axis.view.start) / step);; ++tick) {
    const double seconds = static_cast<double>(tick) * step;
    const double x = axis.x_of(from_seconds(seconds));
    if (x > area.right()) return;
    painter.setPen(colours().border);
    painter.drawLine(QLineF(x, area.center().y() - 4, x, area.bottom()));
    const QString text = clock_text(seconds, decimals);
    if (x + 4 < area.left() || x + 4 + painter.fontMetrics().horizontalAdvance(text) > area.right()) continue;
    painter.setPen(colours().muted);
    painter.drawText(QRectF(x + 4, area.top(), 100, area.height()), Qt::AlignVCenter, text);
  }
}

void paint_waveform(QPainter& painter, const QRectF& area, const TimeAxis& axis, const Sound& sound) {
  const std::int64_t first = sample_at(axis.view.start, sound.rate());
  const std::int64_t end = sample_at(axis.view.end, sound.rate());
  // A quiet stretch is enlarged, but not so far that a pause looks like speech.
  const Peak seen = sound.peak(first, end + 1);
  const double scale = 0.47 * area.height() / std::max({seen.high, -seen.low, sound.view().peak / 8, 1e-3F});
  const auto y_of = [&](float sample) { return area.center().y() - scale * sample; };
  const double pixel = 1 / painter.device()->devicePixelRatioF();
  const auto columns = static_cast<std::int64_t>(area.width() / pixel);
  painter.fillRect(QRectF(area.left(), area.center().y(), area.width(), pixel), colours().line);

  if (end - first > 2 * columns) {
    double x = area.left();
    for (const Peak peak : column_peaks(sound, first, end, columns)) {
      if (!peak.empty())
        painter.fillRect(QRectF(x, y_of(peak.high), pixel, scale * (peak.high - peak.low) + pixel), colours().accent);
      x += pixel;
    }
    return;
  }
  std::vector<float> samples(static_cast<std::size_t>(end - first + 3));
  sound.samples().read(first - 1, samples);
  QPolygonF line;
  for (const float sample : samples)
    line << QPointF(axis.x_of(time_of_sample(first - 1 + line.size(), sound.rate())), y_of(sample));
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(colours().accent, 0));
  painter.drawPolyline(line);
  if (8 * static_cast<double>(end - first) > area.width()) return;
  painter.setBrush(colours().accent);
  for (const QPointF& sample : line) painter.drawEllipse(sample, 2, 2);
}

void paint_spans(QPainter& painter, const QRectF& area, const TimeAxis& axis, std::span<const TimeSpan> spans,
                 const QBrush& brush) {
  RunFiller filler(painter);
  for (auto span = std::ranges::upper_bound(spans, axis.view.start, {}, &TimeSpan::end);
       span != spans.end() && span->start < axis.view.end; ++span)
    filler.add(axis.area_of(*span, area), brush);
  filler.finish();
}

void paint_picture(QPainter& painter, const QRectF& area, const TimeAxis& axis, const SpectrogramImage& picture) {
  const TimeSpan shared{std::max(picture.span.start, axis.view.start), std::min(picture.span.end, axis.view.end)};
  if (picture.image.isNull() || shared.empty()) return;
  // Until the picture for this view arrives, the last one is stretched into place.
  const TimeAxis in_image{.view = picture.span, .width = static_cast<double>(picture.image.width())};
  painter.setRenderHint(QPainter::SmoothPixmapTransform, picture.image.height() > 40);
  painter.drawImage(axis.area_of(shared, area), picture.image, in_image.area_of(shared, picture.image.rect()));
}

void paint_chunks(QPainter& painter, const QRectF& area, const TimeAxis& axis, std::span<const TimeSpan> chunks) {
  painter.setPen(colours().text);
  for (std::size_t index = 0; index < chunks.size(); ++index) {
    const QRectF line(area.left(), area.top() + 3 + (index % 2 == 0 ? 0 : area.height() / 2 - 1), area.width(),
                      area.height() / 2 - 3);
    const QRectF box = axis.area_of(chunks[index], line);
    if (box.isEmpty()) continue;
    painter.fillRect(box.width() > 4 ? box.adjusted(1, 0, -1, 0) : box, with_alpha(class_colour(4), 110));
    if (box.width() > 24) painter.drawText(box, Qt::AlignCenter, QString::number(index + 1));
  }
}

void paint_tier(QPainter& painter, const QRectF& area, const TimeAxis& axis, const Tier& tier,
                const Vocabulary& vocabulary, const Annotation* selected) {
  const QRectF lane = area.adjusted(0, 2, 0, -2);
  const Ticks pixel = axis.time_across(1);
  RunFiller crowded(painter);
  Ticks reached = Ticks::min();
  for (auto item = tier.annotations.begin(); item != tier.annotations.end() && item->span.start <= axis.view.end;
       ++item) {
    const bool is_point = item->span.empty();
    const bool overlaps = !is_point && item->span.start < reached;
    const Ticks next_start = item + 1 == tier.annotations.end() ? axis.view.end + 4 * pixel : (item + 1)->span.start;
    const TimeSpan span{item->span.start, is_point ? next_start : item->span.end};
    const bool is_hidden =
        span.length() < pixel && item->span.end / std::max(pixel, Ticks(1)) == reached / std::max(pixel, Ticks(1));
    reached = std::max(reached, item->span.end);
    if (span.end < axis.view.start || is_hidden) continue;
    QRectF box = axis.area_of(span, lane);
    const QColor colour = colour_of(*item, tier, vocabulary);
    if (span.length() < 3 * pixel) {
      box.setWidth(std::max(box.width(), 1.0));
      crowded.add(box, with_alpha(colour, 130));
    } else if (is_point) {
      paint_point(painter, box, item->text, colour, &*item == selected);
    } else {
      if (overlaps) {
        box.setTop(box.center().y() - 3);
        painter.fillRect(box, colours().surface);
      }
      paint_interval(painter, box, item->text, colour, &*item == selected);
    }
  }
  crowded.finish();
}

}  // namespace isogloss::ui
