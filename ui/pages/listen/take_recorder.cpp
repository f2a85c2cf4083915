#include "ui/pages/listen/take_recorder.h"

#include <QDateTime>
#include <QHideEvent>

#include "core/jobs/import.h"
#include "core/project/setting_store.h"
#include "ui/base/qt_text.h"

namespace isogloss::ui {
namespace {

/// Holds the file's name from the start of a take until it is in the project.
constexpr const char* kTakeSetting = "unfinished take";

Path take_path(const Project& project, const std::string& name) { return project.side_folder() / "recordings" / name; }

void select_take(Session& session, const Path& file) {
  const auto& recordings = session.corpus().recordings;
  const auto added = std::ranges::find(recordings, file, &Recording::path);
  if (added != recordings.end()) session.select_recording(added->id);
}

}  // namespace

TakeRecorder::TakeRecorder(Session& session, const KeyMenu& keys) : session_(&session) {
  setObjectName("record-take");
  setFocusPolicy(Qt::TabFocus);
  setIconSize({18, 18});
  setDefaultAction(
      keys.add_switch(tr("Record into the project"), Qt::CTRL | Qt::Key_R, [this] { toggle_take(); }, "microphone"));
  connect(&recorder_, &Recorder::recorded, this, [this](double seconds, float level) {
    const int bars = std::clamp(qRound(6 + std::log2(level + 1e-6F)), 0, 6);
    defaultAction()->setIconText(
        tr("Stop  %1  %2").arg(clock_text(seconds), QString(bars, u'▮') + QString(6 - bars, u'▯')));
  });
  const auto interrupt = [this](const QString& cause) {
    if (!recorder_.is_recording()) return;
    finish_take();
    show_message(this, tr("The recording has stopped. What was recorded is kept."), cause);
  };
  connect(&recorder_, &Recorder::interrupted, this, interrupt, Qt::QueuedConnection);
  QMetaObject::invokeMethod(this, &TakeRecorder::import_take, Qt::QueuedConnection);
}

void TakeRecorder::hideEvent(QHideEvent* event) {
  // A microphone must not stay open out of sight. Queued, since a window that is closing can start no job.
  if (!event->spontaneous()) QMetaObject::invokeMethod(this, &TakeRecorder::finish_take, Qt::QueuedConnection);
}

void TakeRecorder::toggle_take() {
  if (recorder_.is_recording()) return finish_take();
  session_->deck().player().stop();
  const std::string name = QDateTime::currentDateTime().toString("'take' yyyy-MM-dd HH.mm.ss.zzz'.wav'").toStdString();
  Project& project = session_->document().project();
  session_->document().attempt([&] {
    save_setting(project, kTakeSetting, name);
    recorder_.start(take_path(project, name));
  });
  defaultAction()->setChecked(recorder_.is_recording());
  if (recorder_.is_recording()) setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

void TakeRecorder::finish_take() {
  if (!recorder_.is_recording()) return;
  recorder_.finish();
  defaultAction()->setChecked(false);
  setToolButtonStyle(Qt::ToolButtonIconOnly);
  import_take();
}

void TakeRecorder::import_take() {
  std::optional<std::string> name;
  session_->document().attempt([&] { name = load_setting(session_->document().project(), kTakeSetting); });
  if (!name) return;
  const Path file = take_path(session_->document().project(), *name);
  session_->importer().start(tr("The recording could not be added."),
                             [this, file, name, path = session_->document().project().path()](const Monitor& monitor) {
                               Project project = Project::open(path);
                               if (std::filesystem::exists(file)) import_into(project, {.paths = {file}}, monitor);
                               project.write([&](SQLite::Database&) {
                                 if (load_setting(project, kTakeSetting) == name)
                                   save_setting(project, kTakeSetting, std::nullopt);
                               });
                               return [this, file](const QStringList&) {
                                 session_->catch_up([this, file] { select_take(*session_, file); });
                               };
                             });
}

}  // namespace isogloss::ui
