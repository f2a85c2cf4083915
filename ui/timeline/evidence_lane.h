#pragma once

#include <QPainter>
#include <memory>

#include "ui/timeline/frequency_axis.h"
#include "ui/timeline/time_axis.h"

namespace isogloss {
struct Evidence;
struct EvidencePicture;
}  // namespace isogloss

namespace isogloss::ui {

/// What the timeline shows of a run's reasons.
struct EvidenceLayer {
  /// Null until it has been computed. `message` then stands in its place.
  std::shared_ptr<const Evidence> evidence;
  QString message;
  /// Which fold speaks.
  QString caption;
  QStringList classes;
  /// The class being explained.
  std::size_t label = 0;
  std::vector<TimeSpan> telling;
  /// Null unless it is to lie over the spectrogram.
  std::shared_ptr<const EvidencePicture> picture;
};

/// A line of legend, and below it the probabilities, stacked on the class being explained.
void paint_evidence(QPainter& painter, const QRectF& area, const TimeAxis& axis, const EvidenceLayer& layer);

/// Over a spectrogram in grey. The layer must have a picture.
void paint_evidence_picture(QPainter& painter, const QRectF& area, const TimeAxis& axis,
                            const FrequencyAxis& frequencies, const EvidenceLayer& layer);

/// The likeliest classes at that time, or empty.
QString describe_evidence(const EvidenceLayer& layer, Ticks time);

}  // namespace isogloss::ui
