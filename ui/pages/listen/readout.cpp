#include "ui/pages/listen/readout.h"

#include "ui/base/qt_text.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

QString describe_moment(const SoundView& sound, Ticks time, const VoiceRange& range) {
  // Whether a frame is voiced, and in which octave, depends on its neighbours.
  constexpr std::int64_t kNeighbours = 20;
  const Ticks step = from_seconds(0.01);
  const float pitch = pitch_track(sound, {time - kNeighbours * step, step, 2 * kNeighbours + 1}, range)[kNeighbours];
  const Formants formants = formant_track(sound, {time, step, 1}, range).front();
  const auto text = [](float value) { return value > 0 ? QString::number(qRound(value)) : "–"; };
  return QObject::tr("F0 %1   F1 %2   F2 %3   F3 %4 Hz   %5 dB")
      .arg(text(pitch), text(formants[0]), text(formants[1]), text(formants[2]),
           text(intensity_track(sound, {time, step, 1}, range).front()));
}

}  // namespace

Readout::Readout(Deck& deck, Timeline& timeline)
    : deck_(&deck), timeline_(&timeline), times_(make_label()), measures_(make_label({}, "muted")) {
  measures_->setObjectName("readout");
  measures_->setToolTip(tr("At the cursor, or in the middle of the selection"));
  measures_->setMinimumWidth(40);
  QLabel* pointer = make_label({}, "muted");
  pointer->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  pointer->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  setLayout(row({times_, measures_, Growing{pointer}}, 18));
  connect(&timeline, &Timeline::pointed_at, pointer, &QLabel::setText);
  connect(&timeline, &Timeline::options_changed, this, &Readout::refresh);
  for (const auto signal : {&Deck::selection_changed, &Deck::sound_changed, &Deck::sound_grew})
    connect(&deck, signal, this, &Readout::refresh);
}

void Readout::refresh() {
  if (!isVisible()) return;
  const TimeSpan span = deck_->selection();
  const int decimals = span.empty() || span.length() >= from_seconds(0.01) ? 3 : 6;
  const QString start = clock_text(to_seconds(span.start), decimals);
  times_->setText(span.empty() ? tr("Cursor at %1").arg(start)
                               : tr("%1 to %2 (%3 s)")
                                     .arg(start, clock_text(to_seconds(span.end), decimals))
                                     .arg(to_seconds(span.length()), 0, 'f', decimals));
  measuring_.cancel();
  if (!timeline_->has_scene()) return measures_->clear();
  measuring_.request([this, sound = deck_->sound(), span, range = timeline_->options().voice](const std::stop_token&) {
    return [this, text = describe_moment(sound->view(), span.middle(), range)] { measures_->setText(text); };
  });
}

}  // namespace isogloss::ui
