#include "ui/timeline/scene.h"

#include "core/features/voice_marks.h"
#include "ui/base/qt_text.h"
#include "ui/style/theme.h"
#include "ui/timeline/lanes.h"
#include "ui/timeline/track_lanes.h"

namespace isogloss::ui {
namespace {

/// Wide enough to tell "Speaker 1 - words" from "Speaker 1 - phones".
double caption_width(std::span<const Tier> tiers, const QFontMetrics& metrics) {
  int widest = metrics.horizontalAdvance(QObject::tr("tier 10/10"));
  for (const Tier& tier : tiers) widest = std::max(widest, metrics.horizontalAdvance(qt(tier.name)));
  return std::min(widest, 10 * metrics.height()) + 16;
}

QRectF beside(const QRectF& lane) { return {0, lane.top(), lane.left() - 8, lane.height()}; }

void paint_caption(QPainter& painter, const QRectF& lane, const QString& text, const QColor& colour,
                   Qt::Alignment place = Qt::AlignVCenter) {
  painter.setPen(colour);
  painter.drawText(beside(lane), static_cast<int>(Qt::AlignRight | place),
                   painter.fontMetrics().elidedText(text, Qt::ElideMiddle, static_cast<int>(lane.left()) - 12));
}

void paint_captions(QPainter& painter, const Scene& scene, const SceneLayout& layout) {
  const QColor muted = colours().muted;
  paint_caption(painter, layout.waveform, QObject::tr("Wave"), muted);
  paint_caption(painter, layout.voice, QObject::tr("Voice"), muted);
  if (!layout.chunks.isEmpty()) paint_caption(painter, layout.chunks, QObject::tr("Chunks"), muted);
  if (scene.evidence) paint_caption(painter, layout.evidence, scene.evidence->caption, muted);
  if (const auto frequencies = scene.frequencies()) {
    paint_caption(painter, layout.spectrogram, frequencies->mel ? QObject::tr("Mel, Hz") : QObject::tr("Hz"), muted,
                  Qt::AlignTop);
    paint_frequencies(painter, beside(layout.spectrogram), *frequencies);
  } else if (scene.layers.model_view() != nullptr) {
    paint_caption(painter, layout.spectrogram, QObject::tr("MFCC"), muted, Qt::AlignTop);
  }
  for (const auto& [tier, area] : layout.tiers) {
    const bool is_current = !scene.is_figure && tier == &scene.editor.current();
    if (is_current) painter.fillRect(beside(area).adjusted(0, 2, 4, -2), colours().tint);
    paint_caption(painter, area, qt(tier->name), is_current ? colours().accent : muted);
  }
  if (const std::size_t all = scene.editor.tiers().size(); all > layout.tiers.size())
    paint_caption(painter, layout.ruler, QObject::tr("tier %1/%2").arg(scene.editor.current_index() + 1).arg(all),
                  muted);
}

void paint_voice(QPainter& painter, const Scene& scene, const SceneLayout& layout) {
  const QRectF strip = layout.voice.adjusted(0, 4, 0, -4);
  painter.fillRect(layout.axis.area_of({{}, scene.voice.known_until()}, strip), colours().line);
  paint_spans(painter, strip, layout.axis, scene.voice.speech(), class_colour(1));
  painter.setPen(colours().faint);
  if (!scene.voice.is_complete() && !scene.is_figure && scene.voice.known_until() <= scene.view.start)
    painter.drawText(layout.voice, Qt::AlignCenter, QObject::tr("Finding the voice…"));
}

void paint_spectrogram(QPainter& painter, const Scene& scene, const SceneLayout& layout) {
  painter.fillRect(layout.spectrogram, colours().window);
  const std::optional<FrequencyAxis> frequencies = scene.frequencies();
  if (!scene.evidence || !scene.evidence->picture || !frequencies)
    return paint_picture(painter, layout.spectrogram, layout.axis, scene.picture);
  paint_picture(painter, layout.spectrogram, layout.axis,
                {scene.picture.image.convertToFormat(QImage::Format_Grayscale8), scene.picture.span});
  paint_evidence_picture(painter, layout.spectrogram, layout.axis, *frequencies, *scene.evidence);
}

void paint_exclusions(QPainter& painter, const Scene& scene, const SceneLayout& layout) {
  const auto excluded = voice_marks(scene.editor.tiers()).excluded;
  const QRectF area = layout.waveform.united(layout.spectrogram);
  paint_spans(painter, area, layout.axis, excluded, with_alpha(colours().surface, 165));
  paint_spans(painter, area, layout.axis, excluded, QBrush(colours().faint, Qt::BDiagPattern));
}

}  // namespace

SceneLayout Scene::lay_out(QSizeF size, const QFontMetrics& metrics) const {
  const double line = metrics.height();
  const double chunks = options.picture == PictureKind::Model ? 2 * line + 8 : 0;
  const double probabilities = evidence ? 4.5 * line : 0;
  const double tier_height = line + 13;
  const std::span<const Tier> all = editor.tiers();
  const std::size_t fitting =
      std::clamp<std::size_t>(static_cast<std::size_t>(0.42 * size.height() / tier_height), 1, all.size());
  const double flexible =
      size.height() - (line + 6) - line - chunks - probabilities - tier_height * static_cast<double>(fitting) - 1;
  const double left = caption_width(all, metrics);
  double top = 0;
  const auto next = [&](double height) {
    return QRectF(left, std::exchange(top, top + std::round(height)), size.width() - left, std::round(height));
  };
  SceneLayout layout{{view, left, size.width() - left},
                     next(line + 6),
                     next(0.28 * flexible),
                     next(line),
                     next(0.72 * flexible),
                     next(chunks),
                     next(probabilities)};
  // Whole pages, so that the lanes hold still under the mouse.
  const std::size_t first = std::min(editor.current_index() / fitting * fitting, all.size() - fitting);
  for (const Tier& tier : is_figure ? all : all.subspan(first, fitting))
    layout.tiers.push_back({&tier, next(tier_height)});
  return layout;
}

std::optional<FrequencyAxis> Scene::frequencies() const {
  if (options.picture == PictureKind::Linear) return FrequencyAxis{options.linear.lowest_hz, options.linear.highest_hz};
  std::optional mel = display_mel(sound.rate());
  if (options.picture == PictureKind::Model)
    mel = layers.model_view() != nullptr ? layers.model_view()->mel : std::nullopt;
  return mel ? std::optional(FrequencyAxis{mel->lowest_hz, mel->highest_hz, mel->scale}) : std::nullopt;
}

void Scene::paint(QPainter& painter, const SceneLayout& layout) const {
  const TimeAxis& axis = layout.axis;
  painter.setClipRect(layout.ruler.united(layout.body()));
  paint_ruler(painter, layout.ruler, axis);
  paint_spectrogram(painter, *this, layout);
  paint_tracks(painter, layout.spectrogram, axis, frequencies(), layers.tracks(), options);
  paint_waveform(painter, layout.waveform, axis, sound);
  painter.setRenderHint(QPainter::Antialiasing, false);
  paint_voice(painter, *this, layout);
  paint_exclusions(painter, *this, layout);
  if (layers.model_view() != nullptr) paint_chunks(painter, layout.chunks, axis, layers.model_view()->chunks);
  if (evidence) paint_evidence(painter, layout.evidence, axis, *evidence);
  for (const auto& [tier, area] : layout.tiers) {
    painter.fillRect(QRectF(area.left(), area.bottom(), area.width(), -1).normalized(), colours().line);
    paint_tier(painter, area, axis, *tier, editor.vocabulary(*tier), is_figure ? nullptr : editor.selected());
    if (is_figure || !tier->annotations.empty() || tier != &editor.current()) continue;
    painter.setPen(colours().faint);
    painter.drawText(area, Qt::AlignCenter,
                     tier->kind == TierKind::Points
                         ? QObject::tr("Click in the sound, then press Enter to label that point.")
                         : QObject::tr("Drag across the sound, then press Enter to label that interval."));
  }
  painter.setClipping(false);
  // SVG has no clipping in Qt, so what ran over the edge is covered.
  painter.fillRect(QRectF(0, 0, axis.left, layout.body().bottom()), colours().surface);
  paint_captions(painter, *this, layout);
}

}  // namespace isogloss::ui
