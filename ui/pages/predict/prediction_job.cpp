#include "ui/pages/predict/prediction_job.h"

#include "core/jobs/feature_loader.h"
#include "ui/pages/train/download_question.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

void start_prediction(Session& session, QWidget* parent, const PredictionJob& job,
                      const std::function<void(const Run&, const std::vector<Prediction>&)>& show) {
  if (session.run() == nullptr) return;
  const auto start = [&session, parent, job, show](const Run& run) {
    session.learner().start(
        QObject::tr("The prediction failed."), [=, path = session.document().project().path()](const Monitor& monitor) {
          Project project = Project::open(path);
          return [=, predictions = job(project, run, monitor)](const QStringList& warnings) {
            show(run, predictions);
            if (!warnings.empty())
              show_message(parent, QObject::tr("About these predictions"), warnings.mid(0, 8).join("\n\n"));
          };
        });
  };
  session.document().attempt([&] {
    const Run& run = *session.run();
    const ModelSpec& model = find_model(run.request.model);
    if (!model.is_pretrained() || find_encoder_folder(model, request_on_this_computer(run))) return start(run);
    ask_to_download(parent, model, [start, run](const QString& folder) {
      Run moved = run;
      moved.request.encoder_folder = folder.toStdString();
      start(moved);
    });
  });
}

}  // namespace isogloss::ui
