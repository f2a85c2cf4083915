#include "ui/pages/predict/record_button.h"

#include "ui/base/qt_text.h"
#include "ui/style/theme.h"

namespace isogloss::ui {

RecordButton::RecordButton(Session& session, const char* name, double longest_seconds)
    : QPushButton(tr("Record")), session_(&session) {
  setObjectName(name);
  setFocusPolicy(Qt::TabFocus);
  setIcon(ui::icon("microphone"));
  connect(this, &QPushButton::clicked, this, [this] { recorder_.is_recording() ? finish() : start(); });
  const auto show_time = [this, longest_seconds](double seconds, float level) {
    if (!recorder_.is_recording()) return;
    const int bars = std::clamp(qRound(6 + std::log2(level + 1e-6F)), 0, 6);
    setText(tr("Stop  %1  %2").arg(clock_text(seconds), QString(bars, u'▮') + QString(6 - bars, u'▯')));
    if (seconds > longest_seconds) finish();
  };
  connect(&recorder_, &Recorder::recorded, this, show_time, Qt::QueuedConnection);
  const auto interrupt = [this](const QString& cause) {
    finish();
    emit session_->announced(cause);
  };
  connect(&recorder_, &Recorder::interrupted, this, interrupt, Qt::QueuedConnection);
}

// A microphone must not stay open out of sight.
void RecordButton::hideEvent(QHideEvent* /*event*/) { finish(); }

void RecordButton::start() {
  session_->deck().player().stop();
  const Path file = to_path(takes_.filePath(tr("microphone %1").arg(++take_count_) + ".wav"));
  if (!session_->document().attempt([&] { recorder_.start(file); })) return;
  setText(tr("Stop"));
  emit started();
}

void RecordButton::finish() {
  if (!recorder_.is_recording()) return;
  setText(tr("Record"));
  emit taken(recorder_.finish());
}

}  // namespace isogloss::ui
