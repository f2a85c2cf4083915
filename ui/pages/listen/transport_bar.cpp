#include "ui/pages/listen/transport_bar.h"

#include <QHideEvent>

#include "ui/base/qt_text.h"

namespace isogloss::ui {

TransportBar::TransportBar(Session& session, Timeline& timeline, const KeyMenu& keys)
    : session_(&session),
      timeline_(&timeline),
      speed_(make_combo("speed", tr("Speed"))),
      channel_(make_combo("channel", tr("Channel"))) {
  Deck& deck = session.deck();
  keys.add(tr("Play the interval at the cursor"), {Qt::Key_P}, [this] { play_interval(); });
  keys.add(tr("Play what is in view"), {Qt::SHIFT | Qt::Key_Space}, [&] { deck.play(timeline.viewport().span()); });
  loop_ = keys.add_switch(tr("Loop"), Qt::Key_O, [this] { apply_style(); }, "loop");
  skip_ = keys.add_switch(tr("Skip silences"), Qt::Key_K, [this] { apply_style(); }, "skip-pauses");
  const auto step_speed = [this](int steps) {
    speed_->setCurrentIndex(std::clamp(speed_->currentIndex() + steps, 0, speed_->count() - 1));
  };
  keys.add(tr("Slower"), {Qt::Key_BracketLeft}, [step_speed] { step_speed(-1); });
  keys.add(tr("Faster"), {Qt::Key_BracketRight}, [step_speed] { step_speed(1); });
  keys.add(tr("Next channel"), {Qt::Key_C}, [this] {
    if (channel_->count() > 2) emit channel_->activated((channel_->currentIndex() + 1) % channel_->count());
  });
  keys.separate();
  QAction* other = keys.add(tr("Switch to the other recording"), {Qt::Key_X}, [this] { switch_recording(); }, "switch");
  keys.add(tr("Keep this recording as the other one"), {Qt::SHIFT | Qt::Key_X}, [this] {
    pinned_ = pinned_ == current_ ? std::nullopt : current_;
    emit session_->announced(pinned_ ? tr("X now switches between this recording and any other.")
                                     : tr("X now switches to the recording before."));
  });

  for (const double speed : {0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0}) speed_->addItem(tr("%1×").arg(speed), speed);
  speed_->setCurrentIndex(speed_->findData(1.0));
  speed_->setToolTip(tr("Speed, at the same pitch ([ and ])"));
  channel_->setToolTip(tr("The channel to see and hear (C). Models hear all channels."));
  for (QComboBox* combo : {speed_, channel_}) {
    follow_type(combo, [combo] { combo->setFixedWidth(combo->fontMetrics().horizontalAdvance("0.25×") + 40); });
    combo->setFocusPolicy(Qt::TabFocus);
  }
  setLayout(row(
      {make_play_button(), make_tool_button(loop_), make_tool_button(skip_), make_tool_button(other), speed_, channel_},
      4));

  connect(speed_, &QComboBox::currentIndexChanged, this, &TransportBar::apply_style);
  connect(channel_, &QComboBox::activated, this, [this](int index) {
    channel_->setCurrentIndex(index);
    session_->deck().set_channel(index == 0 ? std::nullopt : std::optional(index - 1));
  });
  connect(&deck, &Deck::sound_changed, this, &TransportBar::list_channels);
  connect(&session, &Session::recording_selected, this, &TransportBar::note_recording);
  connect(&deck, &Deck::ejecting, this, [this] {
    if (current_ && isVisible()) places_[*current_] = {timeline_->viewport().span(), session_->deck().selection()};
  });
  list_channels();
}

QPushButton* TransportBar::make_play_button() {
  QPushButton* play = make_button(tr("Play"), "play", "play", true);
  play->setToolTip(tr("Play the selection, or from the cursor (Space)"));
  play->setMinimumWidth(78);
  connect(play, &QPushButton::clicked, &session_->deck(), &Deck::toggle);
  connect(&session_->deck().player(), &Player::playing_changed, play, [play](bool is_playing) {
    play->setText(is_playing ? tr("Stop") : tr("Play"));
    play->setIcon(icon(is_playing ? "stop" : "play", &Colours::on_accent));
  });
  return play;
}

void TransportBar::showEvent(QShowEvent* /*event*/) { apply_style(); }

void TransportBar::hideEvent(QHideEvent* event) {
  if (!event->spontaneous()) session_->deck().set_style({});
}

void TransportBar::apply_style() {
  PlayStyle style{.loops = loop_->isChecked(), .speed = speed_->currentData().toDouble()};
  if (skip_->isChecked()) style.filter = [this](TimeSpan span) { return timeline_->voice().without_pauses(span); };
  session_->deck().set_style(std::move(style));
}

void TransportBar::play_interval() {
  Deck& deck = session_->deck();
  const TierEditor& editor = timeline_->editor();
  const Annotation* interval =
      editor.selected() != nullptr ? editor.selected() : interval_at(editor.current(), deck.selection().start);
  if (interval != nullptr) deck.play(audible_around(interval->span));
}

void TransportBar::note_recording() {
  const Recording* recording = session_->recording();
  previous_ = std::exchange(current_, recording != nullptr ? std::optional(recording->id) : std::nullopt);
}

void TransportBar::switch_recording() {
  const auto other = pinned_ && pinned_ != current_ ? pinned_ : previous_;
  if (!other || !current_)
    return emit session_->announced(tr("Choose a second recording first. X then switches between the two."));
  Deck& deck = session_->deck();
  const Place place = places_[*other];
  session_->select_recording(*other);
  if (!place.view.empty()) timeline_->viewport().show(place.view);
  deck.select(place.selection);
  deck.play();
}

void TransportBar::list_channels() {
  const auto sound = session_->deck().sound();
  const int channels = sound ? sound->info().channels : 0;
  channel_->clear();
  channel_->addItem(tr("Mix"));
  for (int channel = 1; channel <= channels; ++channel)
    channel_->addItem(channels > 2 ? tr("Ch. %1").arg(channel) : channel == 1 ? tr("Left") : tr("Right"));
  channel_->setCurrentIndex(sound ? sound->source().channel.value_or(-1) + 1 : 0);
  channel_->setVisible(channels > 1);
}

}  // namespace isogloss::ui
