#include "ui/pages/listen/view_bar.h"

#include <QAbstractItemView>
#include <QSettings>

#include "core/base/text.h"
#include "core/project/voice_ranges.h"
#include "ui/base/qt_text.h"
#include "ui/pages/listen/analysis_dialog.h"

namespace isogloss::ui {
namespace {

enum PictureIndex : std::uint8_t { Mel, WideBand, NarrowBand, FirstModel };

/// How the sound is shown is the user's taste, and is kept on the computer and not in the project.
void visit_kept_options(ViewOptions& options, const auto& visit) {
  visit("window", options.linear.window_seconds);
  visit("lowest", options.linear.lowest_hz);
  visit("highest", options.linear.highest_hz);
  visit("range", options.linear.range_decibels);
  visit("emphasis", options.linear.emphasis_decibels_per_octave);
  visit("pitch", options.shows_pitch);
  visit("formants", options.shows_formants);
  visit("intensity", options.shows_intensity);
}

ViewOptions kept_options() {
  ViewOptions options;
  QSettings settings;
  settings.beginGroup("listen");
  visit_kept_options(
      options, [&]<class T>(const char* name, T& value) { value = settings.value(name, value).template value<T>(); });
  if (settings.value("linear").toBool()) options.picture = PictureKind::Linear;
  return options;
}

void keep_options(ViewOptions options) {
  QSettings settings;
  settings.beginGroup("listen");
  visit_kept_options(options, [&](const char* name, auto value) { settings.setValue(name, value); });
  settings.setValue("linear", options.picture == PictureKind::Linear);
}

/// "75", "1:15" or "0:01:15.5".
std::optional<Ticks> parse_clock(const QString& text) {
  double seconds = 0;
  for (const QString& part : text.split(':')) {
    const auto value = parse_number(part.trimmed().toStdString());
    if (!value || *value < 0 || *value > 1e6) return std::nullopt;
    seconds = 60 * seconds + *value;
  }
  return seconds < 1e9 ? std::optional(from_seconds(seconds)) : std::nullopt;
}

}  // namespace

ViewBar::ViewBar(Session& session, Timeline& timeline, const KeyMenu& keys)
    : session_(&session), timeline_(&timeline), picture_(make_combo("picture", tr("Spectrogram"))) {
  QLayout* zoom = make_zoom(keys);
  keys.separate();
  add_pictures(keys);
  QToolButton* pitch = make_track_switch(keys, tr("Pitch"), tr("F0"), Qt::SHIFT | Qt::Key_P, &ViewOptions::shows_pitch);
  QToolButton* formants =
      make_track_switch(keys, tr("Formants"), tr("F1–5"), Qt::SHIFT | Qt::Key_F, &ViewOptions::shows_formants);
  QToolButton* intensity =
      make_track_switch(keys, tr("Intensity"), tr("dB"), Qt::SHIFT | Qt::Key_I, &ViewOptions::shows_intensity);
  QAction* settings = keys.add(
      tr("Analysis settings…"), {Qt::CTRL | Qt::Key_Comma}, [this] { show_analysis_dialog(*session_, *timeline_); },
      "sliders");
  setLayout(
      row({Stretch{}, zoom, Stretch{}, row({picture_, pitch, formants, intensity, make_tool_button(settings)}, 4)}));

  timeline.set_options(kept_options());
  follow_options();
  connect(&timeline, &Timeline::options_changed, this, &ViewBar::follow_options);
  connect(&timeline, &Timeline::options_changed, this, [this] { keep_options(timeline_->options()); });
  connect(&session, &Session::recording_selected, this, &ViewBar::follow_speaker);
  connect(&session.document(), &Document::labels_changed, this, &ViewBar::follow_speaker);
}

QLayout* ViewBar::make_zoom(const KeyMenu& keys) {
  Viewport& view = timeline_->viewport();
  Deck& deck = session_->deck();
  const auto go_to = [&](Ticks time) {
    deck.select({time, time});
    view.reveal({time, time});
  };
  QAction* closer = keys.add(tr("Zoom in"), {Qt::Key_Plus, Qt::Key_Equal}, [&] { view.zoom(2); }, "zoom-in");
  QAction* farther = keys.add(tr("Zoom out"), {Qt::Key_Minus}, [&] { view.zoom(0.5); }, "zoom-out");
  const auto fit = [&] {
    view.show(deck.selection().empty() || view.span() == deck.selection() ? TimeSpan{{}, deck.duration()}
                                                                          : deck.selection());
  };
  QAction* fitting = keys.add(tr("Fit the selection, or all"), {Qt::Key_F}, fit, "fit");
  keys.add(tr("Scroll left"), {Qt::Key_Left}, [&] { view.scroll_by(-0.2); });
  keys.add(tr("Scroll right"), {Qt::Key_Right}, [&] { view.scroll_by(0.2); });
  keys.add(tr("Go to the start"), {Qt::Key_Home}, [go_to] { go_to({}); });
  keys.add(tr("Go to the end"), {Qt::Key_End}, [go_to, &deck] { go_to(deck.duration()); });
  keys.add(tr("Go to a time…"), {Qt::CTRL | Qt::Key_G}, [this, go_to, &deck] {
    ask_for_text(this, tr("Go to a time"), tr("Seconds, or minutes:seconds"), {},
                 [this, go_to, &deck](const QString& text) {
                   if (const auto time = parse_clock(text)) return go_to(std::min(*time, deck.duration()));
                   emit session_->announced(tr("“%1” is not a time. Write it as 75.5 or 1:15.5.").arg(text));
                 });
  });
  return row({make_tool_button(closer), make_tool_button(farther), make_tool_button(fitting)}, 4);
}

void ViewBar::add_pictures(const KeyMenu& keys) {
  picture_->addItems({tr("Mel"), tr("Wide band"), tr("Narrow band")});
  for (const ModelSpec& spec : all_models()) {
    if (spec.is_network()) picture_->addItem(tr("As %1 sees it").arg(qt(spec.name)), qt(spec.name));
  }
  picture_->setFocusPolicy(Qt::TabFocus);
  picture_->setMinimumContentsLength(9);
  picture_->view()->setMinimumWidth(picture_->view()->sizeHintForColumn(0) + 16);
  picture_->setToolTip(
      tr("The kind of spectrogram (W), or a model's input and its chunks, with gaps where it hears nothing (M)"));
  connect(picture_, &QComboBox::activated, this, &ViewBar::show_picture);
  keys.add(tr("Next kind of spectrogram"), {Qt::Key_W},
           [this] { show_picture(picture_->currentIndex() < NarrowBand ? picture_->currentIndex() + 1 : Mel); });
  keys.add(tr("Show what the model sees"), {Qt::Key_M},
           [this] { show_picture(picture_->currentIndex() < FirstModel ? picture_->findData("cnn-3x3") : Mel); });
}

void ViewBar::show_picture(int index) {
  change_options([&](ViewOptions& options) {
    options.model = index >= FirstModel ? &find_model(picture_->itemData(index).toString().toStdString()) : nullptr;
    options.picture = index == Mel ? PictureKind::Mel : index < FirstModel ? PictureKind::Linear : PictureKind::Model;
    if (index == WideBand) options.linear.window_seconds = SpectrogramSettings().window_seconds;
    if (index == NarrowBand) options.linear.window_seconds = kNarrowBandSeconds;
  });
}

QToolButton* ViewBar::make_track_switch(const KeyMenu& keys, const QString& text, const QString& caption,
                                        QKeyCombination key, bool ViewOptions::* is_shown) {
  QAction* action = keys.add_switch(text, key, [this, is_shown] {
    change_options([&](ViewOptions& options) { options.*is_shown = !(options.*is_shown); });
  });
  action->setIconText(caption);
  connect(timeline_, &Timeline::options_changed, action,
          [this, action, is_shown] { action->setChecked(timeline_->options().*is_shown); });
  QToolButton* button = make_tool_button(action);
  button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
  return button;
}

void ViewBar::change_options(const std::function<void(ViewOptions&)>& change) {
  ViewOptions options = timeline_->options();
  change(options);
  timeline_->set_options(options);
}

void ViewBar::follow_options() {
  const ViewOptions& options = timeline_->options();
  const int linear = options.linear.window_seconds < kNarrowBandSeconds / 2 ? WideBand : NarrowBand;
  picture_->setCurrentIndex(options.model != nullptr              ? picture_->findData(qt(options.model->name))
                            : options.picture == PictureKind::Mel ? Mel
                                                                  : linear);
}

void ViewBar::follow_speaker() {
  if (session_->recording() == nullptr) return;
  Document& document = session_->document();
  document.attempt([&] {
    change_options([&](ViewOptions& options) {
      options.voice = load_voice_range(document.project(), session_->corpus().speaker_of(*session_->recording()));
    });
  });
}

}  // namespace isogloss::ui
