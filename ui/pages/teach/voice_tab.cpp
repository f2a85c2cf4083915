#include "ui/pages/teach/voice_tab.h"

#include <QDateTime>
#include <QProgressBar>

#include "ui/base/qt_text.h"
#include "ui/pages/corpus/importing.h"
#include "ui/pages/predict/prediction_job.h"
#include "ui/pages/predict/record_button.h"
#include "ui/style/shared_key.h"
#include "ui/style/text_table.h"

namespace isogloss::ui {
namespace {

QString voice_caveat() {
  return VoiceTab::tr(
      "This shows what one model makes of one take. It cannot say where you are from, or how well you speak: the model "
      "must pick among the classes that it learnt, and the room, the microphone and your words all sway it.");
}

QWidget* make_class_bars(const Run& run, const Prediction& prediction) {
  constexpr std::size_t kMostBars = 5;
  const std::vector<std::size_t> order = likeliest_first(prediction);
  QBoxLayout* bars = column({}, 3);
  const bool is_clear = prediction.probabilities[prediction.predicted] >= 0.5F;
  if (!is_clear) bars->addWidget(make_label(VoiceTab::tr("No class stands out"), "figure"));
  for (const std::size_t label : std::span(order).first(std::min(kMostBars, order.size()))) {
    auto* bar = new QProgressBar;
    bar->setTextVisible(false);
    bar->setAccessibleName(qt(run.classes[label]));
    bar->setValue(qRound(100 * prediction.probabilities[label]));
    QLabel* name = make_label(qt(run.classes[label]), is_clear && label == order.front() ? "figure" : "large");
    name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    bars->addLayout(row({Growing{name}, make_label(percent_text(prediction.probabilities[label]), "large")}));
    bars->addWidget(bar);
    bars->addStretch();
  }
  return make_panel(bars);
}

}  // namespace

VoiceTab::VoiceTab(Session& session)
    : session_(&session),
      player_(session, this),
      replay_(make_button(tr("Hear it"), "voice-replay", "play")),
      keep_(make_button(tr("Keep it in the project"), "voice-keep", "add")),
      classes_(make_scrollable(new QWidget)),
      speakers_(new TextTable("voice-speakers", {tr("Recording"), tr("Labelled as"), tr("The model heard")})),
      note_(make_paragraph({}, "warning")) {
  constexpr double kLongestVoiceSeconds = 60;
  auto* record = new RecordButton(session, "voice-record", kLongestVoiceSeconds);
  record->setProperty("role", "answer");
  record->setToolTip(tr("Record or stop (Enter)"));
  set_width(record, 230);
  classes_->setObjectName("voice-classes");
  note_->setObjectName("voice-note");
  speakers_->viewport()->setCursor(Qt::PointingHandCursor);
  speakers_->setAccessibleName(tr("Nearest speakers"));
  QLabel* prompt = make_paragraph(tr("Talk for about ten seconds. If the speakers read a text, read the same one; if "
                                     "not, tell how you came here today."),
                                  "large");
  QLabel* privacy = make_paragraph(tr("A take is deleted when the project is closed, unless you keep it."), "muted");
  QFrame* classes = make_card(column({make_label(tr("Nearest classes"), "heading"), Growing{classes_}}));
  QFrame* speakers =
      make_card(column({make_label(tr("Nearest speakers: click one to hear them"), "heading"), Growing{speakers_}}));
  setLayout(column({make_card(row({record, Growing{column({prompt, row({Growing{privacy}, replay_, keep_})}, 4)}}, 16)),
                    Growing{row({Growing{classes, 2}, Growing{speakers, 3}}, 10)}, note_},
                   10));
  clear();

  share_keys_with_buttons(this, tr("Record a voice, or stop"), {Qt::Key_Return, Qt::Key_Enter},
                          [record] { record->click(); });
  connect(record, &RecordButton::started, this, &VoiceTab::clear);
  connect(record, &RecordButton::taken, this, &VoiceTab::place);
  connect(replay_, &QPushButton::clicked, this, [this] { player_.play(take_, voice_.prediction.audio); });
  connect(keep_, &QPushButton::clicked, this, &VoiceTab::keep);
  connect(speakers_, &TextTable::row_chosen, this, [this](int line) { player_.play(voice_.speakers[to_index(line)]); });
  connect(&session, &Session::run_selected, this, [this] {
    if (isVisible() && !take_.empty()) place(Path(take_));
  });
}

void VoiceTab::clear() {
  deck().eject();
  take_.clear();
  for (QPushButton* button : {replay_, keep_}) button->setEnabled(false);
  classes_->setWidget(make_empty_state({}, tr("Click Record or press Enter, talk, and then do so again.")));
  speakers_->set_rows({});
  note_->setText(voice_caveat());
}

void VoiceTab::place(const Path& file) {
  take_ = file;
  with_usable_run(*session_, this, [this, file](const Run& run) {
    session_->learner().start(tr("The voice could not be placed."),
                              [this, file, run, path = session_->document().project().path()](const Monitor& monitor) {
                                return [this, file, run, voice = place_voice(Project::open(path), run, file, monitor)](
                                           const QStringList& warnings) {
                                  if (file == take_) show_voice(run, voice, warnings);
                                };
                              });
  });
}

void VoiceTab::show_voice(const Run& run, const PlacedVoice& voice, const QStringList& warnings) {
  voice_ = voice;
  classes_->setWidget(make_class_bars(run, voice.prediction));
  std::vector<QStringList> rows;
  rows.reserve(voice.speakers.size());
  for (const RunRecording& item : voice.speakers) {
    const HeldOut& heard = *item.held_out;
    rows.push_back({qt(item.name), qt(run.classes[item.truth]),
                    percent_text(heard.probabilities[heard.predicted]) + ' ' + qt(run.classes[heard.predicted])});
  }
  speakers_->set_rows(std::move(rows));
  note_->setText((QStringList(voice_caveat()) + warnings).join(' '));
  for (QPushButton* button : {replay_, keep_}) button->setEnabled(true);
}

void VoiceTab::keep() {
  const Path kept = session_->document().project().side_folder() / "recordings" /
                    QDateTime::currentDateTime().toString("'voice' yyyy-MM-dd HH.mm.ss.zzz'.wav'").toStdString();
  if (!session_->document().attempt([&] { write_file(kept, read_file(take_)); })) return;
  keep_->setEnabled(false);
  queue_import(*session_, this, {.paths = {kept}});
}

}  // namespace isogloss::ui
