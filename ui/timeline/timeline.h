#pragma once

#include <QWidget>

#include "ui/plots/figure_format.h"
#include "ui/timeline/gesture.h"
#include "ui/timeline/scene.h"

namespace isogloss::ui {

/// The deck's waveform, voice activity, spectrogram and tiers on one time axis.
class Timeline : public QWidget {
  Q_OBJECT

 public:
  explicit Timeline(Session& session);

  Viewport& viewport() { return viewport_; }
  TierEditor& editor() { return editor_; }
  VoiceMask& voice() { return voice_; }
  const TimelineLayers& layers() const { return layers_; }

  const ViewOptions& options() const { return options_; }
  void set_options(const ViewOptions& options);
  const std::optional<EvidenceLayer>& evidence() const { return evidence_; }
  /// None takes the lane away.
  void set_evidence(std::optional<EvidenceLayer> evidence);
  bool snaps() const { return snaps_; }
  void set_snaps(bool snaps) { snaps_ = snaps; }

  /// The sound is there, and has no problem.
  bool has_scene() const;
  // These need a scene.
  SceneLayout lanes() const;
  /// What is in view, in light colours.
  QByteArray render_as(FigureFormat format, const QString& title) const;

 signals:
  void options_changed();
  /// The time and frequency under the mouse, or empty.
  void pointed_at(const QString& place);
  /// An annotation was double-clicked.
  void typing_wanted();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void changeEvent(QEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  Scene scene(const SpectrogramImage& picture, bool is_figure = false) const;
  /// Asks for the layers that the sound and view need, if the timeline can be seen.
  void refresh();
  void repaint_lanes();
  void paint_cursors(QPainter& painter, const SceneLayout& layout) const;
  void hover(QPointF position);
  Pointer pointer_at(const QMouseEvent& event) const;

  Deck* deck_;
  ViewOptions options_;
  std::optional<EvidenceLayer> evidence_;
  bool snaps_ = true;
  Viewport viewport_;
  TierEditor editor_;
  VoiceMask voice_;
  TimelineLayers layers_;
  std::unique_ptr<Gesture> gesture_;
  /// The lanes without the cursors, so that playback repaints little.
  QPixmap backdrop_;
  bool is_backdrop_current_ = false;
};

}  // namespace isogloss::ui
