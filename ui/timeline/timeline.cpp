#include "ui/timeline/timeline.h"

#include <QMouseEvent>
#include <algorithm>

#include "core/features/voice_marks.h"
#include "ui/base/qt_text.h"
#include "ui/style/theme.h"

namespace isogloss::ui {
namespace {

constexpr double kReachPixels = 4;

}  // namespace

Timeline::Timeline(Session& session) : deck_(&session.deck()), viewport_(*deck_), editor_(session, viewport_) {
  setObjectName("timeline");
  setAccessibleName(tr("Waveform, spectrogram and tiers"));
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setMinimumSize(400, 260);
  setAttribute(Qt::WA_OpaquePaintEvent);
  connect(&viewport_, &Viewport::changed, this, &Timeline::refresh);
  connect(&editor_, &TierEditor::changed, this, &Timeline::refresh);
  connect(deck_, &Deck::sound_changed, this, [this] { gesture_.reset(); });
  connect(deck_, &Deck::sound_grew, this, &Timeline::refresh);
  connect(deck_, &Deck::selection_changed, this, &Timeline::repaint_lanes);
  connect(&deck_->player(), &Player::moved, this, qOverload<>(&QWidget::update));
  connect(&layers_, &TimelineLayers::changed, this, &Timeline::repaint_lanes);
  connect(&voice_, &VoiceMask::changed, this, &Timeline::repaint_lanes);
}

void Timeline::set_options(const ViewOptions& options) {
  if (std::exchange(options_, options) == options) return;
  refresh();
  emit options_changed();
}

void Timeline::set_evidence(std::optional<EvidenceLayer> evidence) {
  if (!evidence && !evidence_) return;
  evidence_ = std::move(evidence);
  setAccessibleDescription(evidence_ ? evidence_->message : QString());
  repaint_lanes();
}

bool Timeline::has_scene() const { return deck_->sound() && !viewport_.span().empty() && deck_->problem().isEmpty(); }

Scene Timeline::scene(const SpectrogramImage& picture, bool is_figure) const {
  return {*deck_->sound(), viewport_.span(), options_, picture, layers_, voice_, editor_, evidence_, is_figure};
}

SceneLayout Timeline::lanes() const { return scene(layers_.picture()).lay_out(size(), fontMetrics()); }

void Timeline::refresh() {
  if (!isVisible()) return;
  repaint_lanes();
  voice_.follow(deck_->sound());
  voice_.correct(editor_.tiers());
  if (!has_scene()) return layers_.request({});
  const Sound& sound = *deck_->sound();
  const TimeSpan view = viewport_.span();
  LayerRequest request{.sound = deck_->sound(),
                       .options = options_,
                       .view = view,
                       .columns = static_cast<int>(lanes().axis.width * devicePixelRatioF()),
                       .samples = std::min(sound.samples().size(), sample_at(view.end, sound.rate()) + sound.rate()),
                       .paper = colours().surface.rgb(),
                       .ink = colours().text.rgb()};
  if (options_.model != nullptr) request.marks = voice_marks(editor_.tiers());
  layers_.request(request);
}

void Timeline::repaint_lanes() {
  is_backdrop_current_ = false;
  update();
}

void Timeline::resizeEvent(QResizeEvent* /*event*/) { refresh(); }
void Timeline::showEvent(QShowEvent* /*event*/) { refresh(); }
void Timeline::changeEvent(QEvent* /*event*/) { refresh(); }
void Timeline::leaveEvent(QEvent* /*event*/) { emit pointed_at({}); }

void Timeline::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  if (!has_scene()) {
    painter.fillRect(rect(), colours().surface);
    painter.setPen(colours().muted);
    painter.drawText(rect().adjusted(60, 0, -60, 0), Qt::AlignCenter | Qt::TextWordWrap, deck_->problem());
    return;
  }
  const SceneLayout layout = lanes();
  if (!std::exchange(is_backdrop_current_, true)) {
    if (backdrop_.size() != size() * devicePixelRatioF()) backdrop_ = QPixmap(size() * devicePixelRatioF());
    backdrop_.setDevicePixelRatio(devicePixelRatioF());
    backdrop_.fill(colours().surface);
    QPainter backdrop(&backdrop_);
    backdrop.setFont(font());
    scene(layers_.picture()).paint(backdrop, layout);
  }
  painter.drawPixmap(0, 0, backdrop_);
  paint_cursors(painter, layout);
}

void Timeline::paint_cursors(QPainter& painter, const SceneLayout& layout) const {
  painter.setClipRect(layout.body());
  const auto mark = [&](TimeSpan span, const QColor& colour, double thickness) {
    const QRectF area = layout.axis.area_of(span, layout.body());
    // Faintly over the spectrogram, whose shades are what is being read.
    painter.fillRect(area, with_alpha(colour, 18));
    painter.fillRect(layout.axis.area_of(span, layout.waveform), with_alpha(colour, 40));
    for (const double x : {area.left(), area.right()})
      painter.fillRect(QRectF(x - thickness / 2, area.top(), thickness, area.height()), colour);
  };
  mark(deck_->selection(), class_colour(4), 1);
  if (const auto preview = gesture_ ? gesture_->preview() : std::nullopt) mark(*preview, class_colour(5), 1);
  if (const auto position = deck_->player().position()) mark({*position, *position}, QColor(0x22c55e), 2);
}

QByteArray Timeline::render_as(FigureFormat format, const QString& title) const {
  const PrintColours light;
  LayerRequest request = layers_.latest_request();
  request.columns = 2 * width();
  request.paper = colours().surface.rgb();
  request.ink = qRgb(0, 0, 0);
  const SpectrogramImage picture = render_picture(request, layers_.model_view());
  const Scene figure = scene(picture, true);
  const SceneLayout layout = figure.lay_out(size(), fontMetrics());
  const QSize area(width(), static_cast<int>(layout.body().bottom()) + 1);
  return render_figure(format, area, title, [&](QPainter& painter) {
    painter.setFont(font());
    painter.fillRect(QRect({}, area), colours().surface);
    figure.paint(painter, layout);
  });
}

Pointer Timeline::pointer_at(const QMouseEvent& event) const {
  const TimeAxis axis = lanes().axis;
  const int rate = deck_->sound()->rate();
  const Ticks time = time_of_sample(sample_at(axis.time_at(event.position().x()), rate), rate);
  return {event.position(), event.modifiers(), std::clamp(time, Ticks{}, deck_->duration()),
          axis.time_across(kReachPixels), snaps_};
}

void Timeline::mousePressEvent(QMouseEvent* event) {
  gesture_.reset();
  if (event->button() == Qt::LeftButton && has_scene())
    gesture_ = start_gesture(pointer_at(*event), lanes(), *deck_, editor_, voice_);
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
  if (!has_scene()) return;
  hover(event->position());
  if (!gesture_) return;
  if (event->position().x() > width()) viewport_.scroll_by(0.02);
  if (event->position().x() < lanes().axis.left) viewport_.scroll_by(-0.02);
  gesture_->drag(pointer_at(*event));
  update();
}

void Timeline::mouseReleaseEvent(QMouseEvent* /*event*/) {
  if (const auto gesture = std::move(gesture_)) gesture->release();
  update();
}

void Timeline::mouseDoubleClickEvent(QMouseEvent* event) {
  if (!has_scene()) return;
  tier_under(event->position(), lanes()) != nullptr ? emit typing_wanted() : deck_ -> play();
}

void Timeline::hover(QPointF position) {
  const SceneLayout layout = lanes();
  if (!layout.body().contains(position)) {
    unsetCursor();
    return emit pointed_at({});
  }
  const Ticks time = layout.axis.time_at(position.x());
  const Tier* tier = tier_under(position, layout);
  const bool is_on_boundary = tier != nullptr && boundary_near(*tier, time, layout.axis.time_across(kReachPixels));
  if (!gesture_)
    setCursor(is_on_boundary                    ? Qt::SplitHCursor
              : layout.voice.contains(position) ? Qt::PointingHandCursor
                                                : Qt::IBeamCursor);
  QString place = clock_text(to_seconds(time), 3);
  const auto frequencies = scene(layers_.picture()).frequencies();
  if (frequencies && layout.spectrogram.contains(position))
    place += tr(", %1 Hz").arg(qRound(frequencies->hz_at(position.y(), layout.spectrogram)));
  if (layout.voice.contains(position)) place = tr("Drag to correct");
  if (evidence_ && layout.evidence.contains(position)) place = describe_evidence(*evidence_, time);
  emit pointed_at(place);
}

void Timeline::wheelEvent(QWheelEvent* event) {
  if (!has_scene()) return;
  const TimeAxis axis = lanes().axis;
  const QPointF notches = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
  if (event->modifiers().testFlag(Qt::ControlModifier))
    return viewport_.zoom_around(axis.time_at(event->position().x()), std::pow(1.3, notches.y()));
  if (event->position().x() < axis.left) return editor_.step_tier(-qRound(notches.y()));
  viewport_.scroll_by(-0.1 * (notches.x() + notches.y()));
}

}  // namespace isogloss::ui
