#include "ui/timeline/evidence_lane.h"

#include <numeric>
#include <ranges>

#include "core/base/spans.h"
#include "core/base/statistics.h"
#include "core/jobs/evidence.h"
#include "ui/base/qt_text.h"
#include "ui/style/theme.h"
#include "ui/timeline/lanes.h"

namespace isogloss::ui {
namespace {

std::vector<std::size_t> likeliest_first(const std::vector<float>& probabilities) {
  std::vector<std::size_t> order(probabilities.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t label) { return probabilities[label]; });
  return order;
}

double key_width(const QPainter& painter, const QString& text) {
  return painter.fontMetrics().horizontalAdvance(text) + 24;
}

/// A patch of colour and its meaning. Returns where the next may start.
double paint_key(QPainter& painter, double left, const QRectF& line, const QColor& colour, const QString& text) {
  painter.fillRect(QRectF(left, line.center().y() - 4.5, 9, 9), colour);
  painter.setPen(colours().text);
  painter.drawText(QRectF(left + 13, line.top(), key_width(painter, text), line.height()), Qt::AlignVCenter, text);
  return left + key_width(painter, text);
}

QString short_class_name(const QPainter& painter, const EvidenceLayer& layer, std::size_t label) {
  const QFontMetrics metrics = painter.fontMetrics();
  return metrics.elidedText(layer.classes[to_row(label)].simplified(), Qt::ElideMiddle, 12 * metrics.height());
}

void paint_class_legend(QPainter& painter, const QRectF& line, const EvidenceLayer& layer,
                        std::span<const std::size_t> order) {
  const auto more = [&](std::size_t shown) { return QObject::tr("and %1 more").arg(order.size() - shown); };
  double left = line.left() + 4;
  for (std::size_t shown = 0; shown < order.size(); ++shown) {
    const QString name = short_class_name(painter, layer, order[shown]);
    const double spare = shown + 1 < order.size() ? painter.fontMetrics().horizontalAdvance(more(0)) : 0;
    if (left + key_width(painter, name) + spare > line.right()) {
      painter.setPen(colours().muted);
      return painter.drawText(line.adjusted(left - line.left(), 0, 0, 0), Qt::AlignVCenter, more(shown));
    }
    left = paint_key(painter, left, line, class_colour(order[shown]), name);
  }
}

/// The mean of the moments near each few pixels, so that an hour costs no more to fill than a minute.
std::vector<std::pair<double, std::vector<float>>> moments_in_view(const Evidence& evidence, const TimeAxis& axis) {
  const std::vector<Moment>& course = evidence.course;
  auto next = std::ranges::lower_bound(course, axis.view.start, {}, &Moment::time);
  auto end = std::ranges::upper_bound(course, axis.view.end, {}, &Moment::time);
  if (next != course.begin()) --next;
  if (end != course.end()) ++end;
  std::vector<std::pair<double, std::vector<float>>> points;
  while (next != end) {
    const auto last = std::ranges::upper_bound(next, end, next->time + axis.time_across(3), {}, &Moment::time);
    const auto count = static_cast<float>(last - next);
    auto& mean = points.emplace_back(std::clamp(axis.x_of(next->time), -1e6, 1e6), evidence.overall.size()).second;
    for (; next != last; ++next) {
      std::ranges::transform(next->probabilities, mean, mean.begin(),
                             [&](float probability, float sum) { return sum + probability / count; });
    }
  }
  return points;
}

void paint_stack(QPainter& painter, const QRectF& area, const TimeAxis& axis, const Evidence& evidence,
                 std::span<const std::size_t> order) {
  const auto points = moments_in_view(evidence, axis);
  std::vector<double> shares(points.size(), 1);
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  // From the top down, each over the last, which leaves no seams.
  for (const std::size_t label : order | std::views::reverse) {
    QPolygonF outline;
    for (std::size_t index = 0; index < points.size(); ++index) {
      outline << QPointF(points[index].first, area.bottom() - area.height() * shares[index]);
      shares[index] -= points[index].second[label];
    }
    const double left = std::min(area.left(), outline.front().x());
    const double right = std::max(area.right(), outline.back().x());
    outline << QPointF(right, outline.back().y()) << QPointF(right, area.bottom()) << QPointF(left, area.bottom())
            << QPointF(left, outline.front().y());
    painter.setBrush(class_colour(label));
    painter.drawPolygon(outline);
  }
  painter.restore();
  paint_spans(painter, area, axis, subtract_spans({&axis.view, 1}, evidence.heard), with_alpha(colours().surface, 215));
}

/// Each step's neighbours count too, since a single tenth of a second is noisy.
float smoothed_weight(const Matrix& weights, std::size_t step, std::size_t band) {
  return (weights.row(step - std::min<std::size_t>(step, 1))[band] + 2 * weights.row(step)[band] +
          weights.row(std::min(step + 1, weights.rows() - 1))[band]) /
         4;
}

QImage tint_image(const EvidencePicture& picture, const FrequencyAxis& frequencies) {
  constexpr int kLines = 64;
  const Matrix& weights = picture.weights;
  const std::size_t bands = weights.columns();
  std::vector<float> sizes{1e-12F};
  for (std::size_t cell = 0; cell < weights.values().size(); ++cell) {
    if (weights.values()[cell] != 0) sizes.push_back(std::abs(smoothed_weight(weights, cell / bands, cell % bands)));
  }
  const float full = quantile_of(std::move(sizes), 0.98);
  QImage image(to_row(weights.rows()), kLines, QImage::Format_ARGB32);
  image.fill(Qt::transparent);
  for (int line = 0; line < kLines; ++line) {
    const auto above = std::ranges::upper_bound(picture.edges_hz, frequencies.hz_at(line + 0.5, {0, 0, 1, kLines}));
    if (above == picture.edges_hz.begin() || above == picture.edges_hz.end()) continue;
    const auto band = static_cast<std::size_t>(above - picture.edges_hz.begin() - 1);
    for (int step = 0; step < image.width(); ++step) {
      const float weight = smoothed_weight(weights, to_index(step), band) / full;
      const auto alpha = static_cast<int>(190 * std::pow(std::min(std::abs(weight), 1.0F), 1.5F));
      image.setPixelColor(step, line, with_alpha(weight > 0 ? kForColour : kAgainstColour, alpha));
    }
  }
  return image;
}

}  // namespace

void paint_evidence(QPainter& painter, const QRectF& area, const TimeAxis& axis, const EvidenceLayer& layer) {
  if (!layer.evidence) {
    painter.fillRect(area.adjusted(0, 4, 0, -2), colours().window);
    painter.setPen(colours().muted);
    return painter.drawText(area.adjusted(12, 2, -12, 0), Qt::AlignCenter | Qt::TextWordWrap, layer.message);
  }
  std::vector<std::size_t> order = likeliest_first(layer.evidence->overall);
  std::ranges::stable_partition(order, [&](std::size_t label) { return label == layer.label; });
  const QRectF line(area.topLeft(), QSizeF(area.width(), painter.fontMetrics().height() + 4));
  const QRectF stack = area.adjusted(0, line.height(), 0, -2);
  paint_class_legend(painter, line, layer, order);
  paint_stack(painter, stack, axis, *layer.evidence, order);
  painter.setBrush(Qt::NoBrush);
  int rank = 0;
  for (const TimeSpan span : layer.telling) {
    const QRectF box = axis.area_of(span, stack).adjusted(0, 1, 0, -1);
    const QRectF badge(box.topLeft(), QSizeF(line.height() - 4, line.height() - 4));
    painter.setPen(QPen(colours().text, 1.5));
    painter.drawRect(box);
    ++rank;
    if (box.right() <= area.left() || box.left() >= area.right()) continue;
    painter.fillRect(badge, colours().text);
    painter.setPen(colours().surface);
    painter.drawText(badge, Qt::AlignCenter, QString::number(rank));
  }
}

void paint_evidence_picture(QPainter& painter, const QRectF& area, const TimeAxis& axis,
                            const FrequencyAxis& frequencies, const EvidenceLayer& layer) {
  paint_picture(painter, area, axis, {tint_image(*layer.picture, frequencies), layer.picture->span});
  const QString name = short_class_name(painter, layer, layer.picture->label);
  const QString speaks_for = QObject::tr("for %1").arg(name);
  const QString against = QObject::tr("against");
  const QRectF line(area.left() + 4, area.top() + 3, key_width(painter, speaks_for) + key_width(painter, against),
                    painter.fontMetrics().height() + 2);
  painter.fillRect(line, with_alpha(colours().surface, 225));
  paint_key(painter, paint_key(painter, line.left() + 5, line, kForColour, speaks_for), line, kAgainstColour, against);
}

QString describe_evidence(const EvidenceLayer& layer, Ticks time) {
  if (!layer.evidence || !covers(layer.evidence->heard, time)) return {};
  const auto& probabilities = std::ranges::min_element(layer.evidence->course, {}, [&](const Moment& moment) {
                                return abs(moment.time - time);
                              })->probabilities;
  const std::vector<std::size_t> order = likeliest_first(probabilities);
  QStringList parts;
  for (const std::size_t label : std::span(order).first(2))
    parts << layer.classes[to_row(label)] + " " + percent_text(probabilities[label]);
  return parts.join(", ");
}

}  // namespace isogloss::ui
