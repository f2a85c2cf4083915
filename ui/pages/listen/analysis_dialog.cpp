#include "ui/pages/listen/analysis_dialog.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>

#include "core/project/voice_ranges.h"
#include "ui/base/qt_text.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

struct AnalysisNumber {
  QString caption;
  const char* name;
  QString unit;
  double least;
  double most;
  double step;
  double* value;
  /// From the value to what is shown.
  double scale = 1;
};

/// Every change shows at once; Cancel takes them all back.
class AnalysisDialog : public QDialog {
 public:
  AnalysisDialog(Session& session, Timeline& timeline)
      : QDialog(timeline.window()),
        session_(&session),
        timeline_(&timeline),
        speaker_(session.corpus().speaker_of(*session.recording())),
        before_(timeline.options()),
        options_(before_),
        form_(new QFormLayout) {
    setWindowTitle(QObject::tr("Analysis settings"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(420);
    SpectrogramSettings& linear = options_.linear;
    form_->addRow(make_label(QObject::tr("Wide and narrow band spectrograms"), "heading"));
    add({QObject::tr("Window"), "window", "ms", 1, 200, 1, &linear.window_seconds, 1000});
    add({QObject::tr("From"), "lowest", "Hz", 0, 90'000, 100, &linear.lowest_hz});
    add({QObject::tr("To"), "highest", "Hz", 100, 96'000, 500, &linear.highest_hz});
    add({QObject::tr("Dynamic range"), "range", "dB", 10, 140, 5, &linear.range_decibels});
    add({QObject::tr("Pre-emphasis"), "emphasis", QObject::tr("dB an octave"), 0, 18, 1,
         &linear.emphasis_decibels_per_octave});
    form_->addRow(make_paragraph(QObject::tr("The voice of %1").arg(qt(speaker_)), "heading"));
    add({QObject::tr("Pitch floor"), "pitch-floor", "Hz", 30, 1000, 5, &options_.voice.pitch_floor});
    add({QObject::tr("Pitch ceiling"), "pitch-ceiling", "Hz", 60, 2000, 25, &options_.voice.pitch_ceiling});
    add({QObject::tr("Formant ceiling"), "formant-ceiling", "Hz", 2000, 10'000, 100, &options_.voice.formant_ceiling});
    form_->addRow(make_paragraph(QObject::tr("Five formants are sought below the ceiling. Try 5000 Hz for men, 5500 Hz "
                                             "for women and 8000 Hz for children."),
                                 "muted"));

    auto* buttons =
        new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel | QDialogButtonBox::RestoreDefaults);
    set_page_layout(this, column({form_, buttons}, 12));
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this, [this] {
      options_.linear = {};
      options_.voice = {};
      apply();
    });
    connect(this, &QDialog::rejected, this, [this] { timeline_->set_options(before_); });
    connect(this, &QDialog::accepted, this, [this] { store_voice(); });
    apply();
  }

 private:
  void add(const AnalysisNumber& number) {
    auto* box = new QDoubleSpinBox;
    box->setObjectName(number.name);
    box->setDecimals(number.scale > 1 ? 1 : 0);
    box->setRange(number.least, number.most);
    box->setSingleStep(number.step);
    box->setSuffix(" " + number.unit);
    box->setKeyboardTracking(false);
    form_->addRow(number.caption, box);
    numbers_.emplace_back(number, box);
    connect(box, &QDoubleSpinBox::valueChanged, this, [this, number](double value) {
      *number.value = value / number.scale;
      if (options_.linear != timeline_->options().linear)
        std::tie(options_.picture, options_.model) = std::tuple(PictureKind::Linear, nullptr);
      apply();
    });
  }

  void apply() {
    options_.linear.highest_hz = std::max(options_.linear.highest_hz, options_.linear.lowest_hz + 100);
    options_.voice.pitch_ceiling = std::max(options_.voice.pitch_ceiling, options_.voice.pitch_floor + 30);
    for (const auto& [number, box] : numbers_) {
      const QSignalBlocker quiet(box);
      box->setValue(*number.value * number.scale);
    }
    timeline_->set_options(options_);
  }

  void store_voice() {
    const auto store = [this](VoiceRange range) {
      return [session = session_, timeline = timeline_, speaker = speaker_, range] {
        save_voice_range(session->document().project(), speaker, range);
        if (session->recording() == nullptr || session->corpus().speaker_of(*session->recording()) != speaker) return;
        ViewOptions options = timeline->options();
        options.voice = range;
        timeline->set_options(options);
      };
    };
    if (options_.voice != before_.voice)
      session_->document().edit(QObject::tr("changing a speaker's ranges"), store(options_.voice),
                                store(before_.voice));
  }

  Session* session_;
  Timeline* timeline_;
  std::string speaker_;
  ViewOptions before_;
  ViewOptions options_;
  QFormLayout* form_;
  std::vector<std::pair<AnalysisNumber, QDoubleSpinBox*>> numbers_;
};

}  // namespace

void show_analysis_dialog(Session& session, Timeline& timeline) {
  if (session.recording() != nullptr) (new AnalysisDialog(session, timeline))->open();
}

}  // namespace isogloss::ui
