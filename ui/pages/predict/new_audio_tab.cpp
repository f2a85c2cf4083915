#include "ui/pages/predict/new_audio_tab.h"

#include "ui/base/qt_text.h"
#include "ui/pages/corpus/importing.h"
#include "ui/pages/predict/prediction_job.h"
#include "ui/pages/predict/record_button.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

constexpr double kLongestTakeSeconds = 300;

}  // namespace

NewAudioTab::NewAudioTab(Session& session)
    : session_(&session),
      table_(
          new TextTable("new-predictions", {tr("Audio"), tr("Sounds most like"), tr("Then"), tr("Then"), tr("From")})) {
  auto* record = new RecordButton(session, "record", kLongestTakeSeconds);
  QPushButton* files = make_button(tr("Choose files…"), "predict-files", "folder");
  QLabel* explanation = make_paragraph(tr("The model can only pick among the classes that it learnt, whoever speaks. "
                                          "This audio is not added to the project."),
                                       "muted");
  setLayout(column({row({Growing{explanation}, files, record}), Growing{table_}}));

  connect(files, &QPushButton::clicked, this, [this] { predict(choose_audio_files(this)); });
  connect(record, &RecordButton::taken, this, [this](const Path& file) { predict({file}); });
  connect(table_, &TextTable::row_chosen, this, [this](int line) {
    session_->deck().load(predictions_[to_index(line)].path, predictions_[to_index(line)].audio);
    session_->deck().play();
  });
}

void NewAudioTab::predict(const std::vector<Path>& paths) {
  if (paths.empty()) return;
  start_prediction(
      *session_, this,
      [paths](const Project& project, const Run& run, const Monitor& monitor) {
        return predict_files(project, run, paths, monitor);
      },
      [this](const Run& run, const std::vector<Prediction>& predictions) { show_predictions(run, predictions); });
}

void NewAudioTab::show_predictions(const Run& run, const std::vector<Prediction>& predictions) {
  std::vector<QStringList> rows;
  for (const Prediction& item : predictions) {
    const std::vector<std::size_t> order = likeliest_first(item);
    QStringList& cells = rows.emplace_back(qt(item.name));
    for (std::size_t rank = 0; rank < 3; ++rank) {
      cells << (rank < order.size()
                    ? qt(run.classes[order[rank]]) + "  " + percent_text(item.probabilities[order[rank]])
                    : QString());
    }
    cells << tr("run %1").arg(number(run.id));
  }
  predictions_.insert(predictions_.begin(), predictions.begin(), predictions.end());
  rows_.insert(rows_.begin(), rows.begin(), rows.end());
  table_->set_rows(rows_);
}

}  // namespace isogloss::ui
