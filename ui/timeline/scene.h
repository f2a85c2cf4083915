#pragma once

#include <QPainter>

#include "ui/timeline/evidence_lane.h"
#include "ui/timeline/frequency_axis.h"
#include "ui/timeline/tier_editor.h"
#include "ui/timeline/time_axis.h"
#include "ui/timeline/timeline_layers.h"
#include "ui/timeline/voice_mask.h"

namespace isogloss::ui {

struct TierLane {
  const Tier* tier = nullptr;
  QRectF area;
};

/// Where the timeline's lanes lie. Captions stand to their left.
struct SceneLayout {
  TimeAxis axis;
  QRectF ruler;
  QRectF waveform;
  QRectF voice;
  QRectF spectrogram;
  QRectF chunks;
  QRectF evidence;
  /// As many as fit, the current one among them. Void after any edit.
  std::vector<TierLane> tiers;

  /// From the waveform to the last tier.
  QRectF body() const { return waveform.united(tiers.back().area); }
};

/// What the timeline shows, for the screen or for a figure.
struct Scene {
  const Sound& sound;
  TimeSpan view;
  const ViewOptions& options;
  const SpectrogramImage& picture;
  const TimelineLayers& layers;
  const VoiceMask& voice;
  const TierEditor& editor;
  const std::optional<EvidenceLayer>& evidence;
  /// A figure has all tiers, and no hints or highlights.
  bool is_figure = false;

  /// A figure is as much taller than `size` as its tiers need.
  SceneLayout lay_out(QSizeF size, const QFontMetrics& metrics) const;
  /// None if the picture's rows are not frequencies.
  std::optional<FrequencyAxis> frequencies() const;
  void paint(QPainter& painter, const SceneLayout& layout) const;
};

}  // namespace isogloss::ui
