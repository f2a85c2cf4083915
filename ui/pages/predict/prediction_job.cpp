#include "ui/pages/predict/prediction_job.h"

#include <numeric>

#include "core/jobs/feature_loader.h"
#include "ui/session/download_question.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

std::vector<std::size_t> likeliest_first(const Prediction& prediction) {
  std::vector<std::size_t> order(prediction.probabilities.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t label) { return prediction.probabilities[label]; });
  return order;
}

void with_usable_run(Session& session, QWidget* parent, const std::function<void(const Run&)>& start) {
  if (session.run() == nullptr) return;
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

void start_prediction(Session& session, QWidget* parent, const PredictionJob& job,
                      const std::function<void(const Run&, const std::vector<Prediction>&)>& show) {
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
  with_usable_run(session, parent, start);
}

}  // namespace isogloss::ui
