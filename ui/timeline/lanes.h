#pragma once

// Each function paints one lane of the timeline into `area`.

#include <QPainter>
#include <span>

#include "core/base/tier.h"
#include "core/project/vocabulary.h"
#include "ui/timeline/time_axis.h"
#include "ui/timeline/timeline_layers.h"

namespace isogloss::ui {

void paint_ruler(QPainter& painter, const QRectF& area, const TimeAxis& axis);
void paint_waveform(QPainter& painter, const QRectF& area, const TimeAxis& axis, const Sound& sound);
/// `spans` are in order and apart.
void paint_spans(QPainter& painter, const QRectF& area, const TimeAxis& axis, std::span<const TimeSpan> spans,
                 const QBrush& brush);
void paint_picture(QPainter& painter, const QRectF& area, const TimeAxis& axis, const SpectrogramImage& picture);
/// On two lines, since neighbours overlap.
void paint_chunks(QPainter& painter, const QRectF& area, const TimeAxis& axis, std::span<const TimeSpan> chunks);
/// `selected` may be null.
void paint_tier(QPainter& painter, const QRectF& area, const TimeAxis& axis, const Tier& tier,
                const Vocabulary& vocabulary, const Annotation* selected);

/// A round number, no less than `least`.
double round_step(double least);

}  // namespace isogloss::ui
