#include "ui/pages/sweeps/sweep_dialog.h"

#include <QCheckBox>
#include <QCoreApplication>
#include <QDialog>
#include <QGridLayout>
#include <QLineEdit>
#include <set>

#include "core/base/text.h"
#include "core/jobs/feature_loader.h"
#include "core/jobs/sweep.h"
#include "ui/base/qt_text.h"
#include "ui/style/file_dialogs.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

class SweepDialog : public QDialog {
  Q_DECLARE_TR_FUNCTIONS(SweepDialog)

 public:
  SweepDialog(Session& session, QWidget* parent, const TrainRequest& request)
      : QDialog(parent),
        experiment_{.request = request},
        form_(new QGridLayout),
        summary_(make_paragraph()),
        save_(make_button(tr("Save as a file…"), "save-request")),
        start_(make_button(tr("Start"), "start-sweep", {}, true)) {
    setWindowTitle(tr("Sweep"));
    setAttribute(Qt::WA_DeleteOnClose);
    add_axis(tr("The DARE paper's five cohorts"), "constraint=", "dare")->hide();
    add_axis(tr("Segment frames"), "segment-frames=", "30, 50, 75");
    add_axis(tr("Batch size"), "batch-size=", "32, 50, 64, 256");
    add_axis(tr("Model"), "model=", "knn, cnn-3x3, cnn-resnext");
    add_axis(tr("Balanced training"), "balance=", "true, false");
    add_axis(tr("Another setting"), "", "noise-db=null, 20, 10");
    add_axis(tr("Seed"), "seed=", "1, 2, 3");
    QPushButton* cancel = make_button(tr("Cancel"), "cancel-sweep");
    start_->setDefault(true);
    set_page_layout(
        this, column({make_paragraph(
                          tr("Every combination is trained in turn, with the Train page's other settings. A sweep that "
                             "is cut short "
                             "goes on where it stopped. A saved file runs on another computer with “isogloss run”."),
                          "muted"),
                      form_, summary_, row({save_, Stretch{}, cancel, start_})},
                     12));
    setMinimumWidth(520);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(start_, &QPushButton::clicked, this, [this, &session, parent] {
      accept();
      start_experiment(session, parent, experiment_);
    });
    connect(save_, &QPushButton::clicked, this, [this, parent] {
      accept();
      save_request_file(parent, experiment_);
    });
    read_axes();
  }

 private:
  struct AxisRow {
    QCheckBox* is_on;
    QLineEdit* values;
    QString prefix;
  };

  QWidget* add_axis(const QString& title, const QString& prefix, const QString& values) {
    const AxisRow& added = rows_.emplace_back(AxisRow{new QCheckBox(title), new QLineEdit(values), prefix});
    added.is_on->setObjectName("vary-" + prefix.chopped(prefix.isEmpty() ? 0 : 1));
    added.values->setAccessibleName(title);
    form_->addWidget(added.is_on, to_row(rows_.size()), 0);
    form_->addWidget(added.values, to_row(rows_.size()), 1);
    connect(added.is_on, &QCheckBox::toggled, this, [this] { read_axes(); });
    connect(added.values, &QLineEdit::textChanged, this, [this] { read_axes(); });
    return added.values;
  }

  void read_axes() {
    experiment_.axes.clear();
    std::size_t runs = 1;
    QString problem;
    for (const auto& [is_on, values, prefix] : rows_) {
      values->setEnabled(is_on->isChecked());
      try {
        if (is_on->isChecked())
          runs *= experiment_.axes.emplace_back(parse_axis((prefix + values->text()).toStdString())).levels.size();
      } catch (const std::exception& failure) {
        problem = qt(describe_failure(failure));
      }
    }
    summary_->setText(problem.isEmpty() ? qt(count_of(runs, "run")) : problem);
    set_role(summary_, problem.isEmpty() ? "heading" : "warning");
    save_->setEnabled(problem.isEmpty());
    start_->setEnabled(problem.isEmpty());
  }

  Experiment experiment_;
  std::vector<AxisRow> rows_;
  QGridLayout* form_;
  QLabel* summary_;
  QPushButton* save_;
  QPushButton* start_;
};

void queue_experiment(Session& session, const Experiment& experiment) {
  const Path path = session.document().project().path();
  session.learner().start(QObject::tr("The sweep stopped."), [&session, path, experiment](const Monitor& monitor) {
    Project project = Project::open(path);
    run_experiment(project, experiment, monitor, [&session] {
      QMetaObject::invokeMethod(&session.document(), &Document::reload_runs, Qt::QueuedConnection);
    });
    return [&session](const QStringList&) { emit session.announced(QObject::tr("The sweep has finished.")); };
  });
  emit session.page_wanted(Page::Sweeps);
}

}  // namespace

void ask_for_sweep(Session& session, QWidget* parent, const TrainRequest& request) {
  (new SweepDialog(session, parent, request))->open();
}

void start_experiment(Session& session, QWidget* parent, const Experiment& experiment) {
  session.document().attempt([&] {
    std::set<std::string> downloads;
    for (const Trial& trial : list_trials(session.document().project(), experiment)) {
      const ModelSpec& model = find_model(trial.request.model);
      if (trial.run || !model.is_pretrained() || find_encoder_folder(model, trial.request)) continue;
      downloads.insert(trial.request.model + " (" + std::to_string(model.pretrained.megabytes) + " MB)");
    }
    const auto start = [&session, experiment] { queue_experiment(session, experiment); };
    if (downloads.empty()) return start();
    confirm(parent, QObject::tr("Download from huggingface.co?"),
            QObject::tr("The sweep needs %1.").arg(qt(list_in_words(std::vector(downloads.begin(), downloads.end())))),
            QObject::tr("Download"), start);
  });
}

void save_request_file(QWidget* parent, const Experiment& experiment) {
  save_file_as(parent, QObject::tr("Request"), QObject::tr("Requests (*.json)"),
               [experiment](const Path& file) { write_experiment(file, experiment); });
}

}  // namespace isogloss::ui
