#include "ui/pages/evidence/explain_task.h"

#include <QPointer>

#include "core/jobs/feature_loader.h"
#include "core/jobs/predict.h"
#include "ui/base/qt_text.h"
#include "ui/session/download_question.h"

namespace isogloss::ui {

ExplainTask::ExplainTask(Session& session, QWidget* asker) : session_(&session), asker_(asker) {
  connect(&session.learner(), &JobRunner::running_changed, this, &ExplainTask::start);
  connect(&task_, &LatestTask::failed, this, [this](const QString& message) {
    work_ = nullptr;
    emit failed(message);
  });
}

void ExplainTask::request(Work work) {
  work_ = std::move(work);
  start();
}

void ExplainTask::cancel() {
  work_ = nullptr;
  task_.cancel();
}

void ExplainTask::start() {
  task_.cancel();
  if (!work_ || session_->run() == nullptr) return;
  if (session_->learner().is_running()) return emit progressed(tr("Waiting for the training or prediction to finish…"));
  Run run = *session_->run();
  bool is_at_hand = false;
  session_->document().attempt([&] {
    const ModelSpec& model = find_model(run.request.model);
    const auto folder = encoder_folders_.find(model.name);
    if (folder != encoder_folders_.end()) run.request.encoder_folder = folder->second;
    is_at_hand = folder != encoder_folders_.end() || !model.is_pretrained() ||
                 find_encoder_folder(model, request_on_this_computer(run));
    if (!is_at_hand) ask_for_encoder(model);
  });
  if (!is_at_hand) return;
  emit progressed(tr("Starting…"));
  task_.request([this, work = work_, run, path = session_->document().project().path()](const std::stop_token& stop) {
    return [this, deliver = work(Project::open(path), run, make_monitor(stop))] {
      work_ = nullptr;
      deliver();
    };
  });
}

void ExplainTask::ask_for_encoder(const ModelSpec& model) {
  emit progressed(tr("This needs %1, which is not on this computer.").arg(qt(model.name)));
  ask_to_download(asker_, model, [task = QPointer(this), name = model.name](const QString& folder) {
    if (task.isNull()) return;
    task->encoder_folders_[name] = folder.toStdString();
    task->start();
  });
}

Monitor ExplainTask::make_monitor(const std::stop_token& stop) {
  return {.stop = stop, .on_progress = [this, stop, last = QString()](const std::string& stage, double share) mutable {
            const QString text = tr("%1… %2").arg(qt(stage), percent_text(share));
            if (std::exchange(last, text) == text) return;
            QMetaObject::invokeMethod(this, [this, stop, text] {
              if (!stop.stop_requested()) emit progressed(text);
            });
          }};
}

}  // namespace isogloss::ui
