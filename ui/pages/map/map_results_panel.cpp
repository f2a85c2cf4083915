#include "ui/pages/map/map_results_panel.h"

#include "core/jobs/feature_loader.h"
#include "core/jobs/train.h"
#include "ui/base/qt_text.h"
#include "ui/pages/map/confusion_distance_plot.h"
#include "ui/session/choosers.h"
#include "ui/session/download_question.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

/// Whether all that is slow about it is in the cache after one run.
bool refits_quickly(const TrainRequest& request) {
  const ModelSpec& model = find_model(request.model);
  return model.is_pretrained() ? find_encoder_folder(model, request).has_value() : !model.is_network();
}

TrainRequest repeated_for(const Field& field, TrainRequest request) {
  request.label = field.name;
  request.also.clear();
  return request;
}

}  // namespace

MapResultsPanel::MapResultsPanel(Session& session, Geography& geography)
    : session_(&session),
      geography_(&geography),
      verdict_(make_paragraph()),
      fit_(make_button(tr("Train on the regions"), "fit-regions", "train", true)),
      matrix_(new ConfusionPlot),
      distances_(new ConfusionDistancePlot) {
  verdict_->setObjectName("map-verdict");
  matrix_->setObjectName("map-matrix");
  distances_->setObjectName("confusion-distance");
  fit_->setToolTip(tr("With a pretrained encoder, which can be fitted again in seconds whenever a border moves."));
  QComboBox* runs = make_run_chooser(session, "map-run");
  runs->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  plots_ = make_panel(column(
      {row({Growing{runs}, matrix_->make_export_button()}), Growing{make_scrollable(matrix_), 5},
       row({make_label(tr("Confusion against distance"), "heading"), Stretch{}, distances_->make_export_button()}),
       Growing{distances_, 2}},
      2));
  QBoxLayout* layout = column({verdict_, fit_, Growing{plots_}});
  layout->addStretch();
  setLayout(layout);

  const auto choose = [this](Cell cell) {
    if (const Run* run = session_->run())
      session_->select_cell(ClassPair{run->classes[cell.truth], run->classes[cell.predicted]});
  };
  connect(matrix_, &ConfusionPlot::cell_chosen, this, choose);
  connect(distances_, &ConfusionDistancePlot::cell_chosen, this, choose);
  connect(fit_, &QPushButton::clicked, this, &MapResultsPanel::fit_to_regions);
  connect(&session, &Session::cell_selected, this, &MapResultsPanel::show_cell);
  connect(&session, &Session::run_selected, this, [this] {
    notice_.clear();
    refresh();
  });
  connect(&session.document(), &Document::runs_changed, this, &MapResultsPanel::refresh);
  connect(&geography, &Geography::placed, this, &MapResultsPanel::refresh);
  connect(&geography, &Geography::regions_changed, this, &MapResultsPanel::show_verdict);
  connect(&geography, &Geography::relabelled, this, &MapResultsPanel::follow_labels);
  connect(&placing_, &LatestTask::failed, verdict_, &QLabel::setText);
  // A job that is cancelled has no follow-up.
  connect(
      &session.learner(), &JobRunner::running_changed, this,
      [this] {
        if (session_->learner().is_running() || !std::exchange(is_fitting_, false)) return;
        if (next_request_) refit(*std::exchange(next_request_, {}));
        show_verdict();
      },
      Qt::QueuedConnection);
}

const RunGeography* MapResultsPanel::results() const {
  const bool is_current = session_->run() != nullptr &&
                          results_of_ == std::pair(std::optional(session_->run()->id), geography_->placements());
  return results_ && is_current ? &*results_ : nullptr;
}

void MapResultsPanel::set_region_field(std::optional<FieldId> field) {
  region_field_ = field;
  show_verdict();
}

void MapResultsPanel::showEvent(QShowEvent* /*event*/) { refresh(); }

void MapResultsPanel::refresh() {
  if (!isVisible()) return;
  const Run* run = session_->run();
  show_verdict();
  plots_->setVisible(run != nullptr);
  const std::pair wanted(run == nullptr ? std::nullopt : std::optional(run->id), geography_->placements());
  if (std::exchange(results_of_, wanted) == wanted) return;
  results_.reset();
  placing_.cancel();
  if (run == nullptr) return emit results_changed();
  plots_->setProperty(kExploratoryProperty, run->exploratory);
  matrix_->show_matrix(qt_list(run->classes), run->evaluation.confusion);
  show_cell();
  placing_.request([this, path = session_->document().project().path(), shown = *run,
                    placements = wanted.second](const std::stop_token&) {
    return [this, placed = place_results(load_results(Project::open(path), shown), *placements)] {
      results_ = placed;
      distances_->show_results(placed);
      emit results_changed();
    };
  });
}

void MapResultsPanel::show_verdict() {
  const Run* run = session_->run();
  const bool is_of_regions = run != nullptr && run->field == region_field_ && refits_quickly(run->request);
  fit_->setVisible(geography_->regions(region_field_).size() > 1 && !is_fitting_ &&
                   (!is_of_regions || !notice_.isEmpty()));
  QStringList sentences;
  if (is_fitting_) {
    sentences << tr("Fitting the model to the regions…");
  } else if (!notice_.isEmpty()) {
    sentences << notice_;
  } else if (run == nullptr) {
    sentences << tr("Draw two regions or more, or train a model on the Train page, to see its confusions here.");
  }
  if (run != nullptr && sentences.empty()) {
    sentences << tr("Macro F1 %1.").arg(score_with_interval(run->evaluation, &Scores::macro_f1));
    if (!run->evaluation.better_than_chance()) sentences << tr("No better than chance.");
    if (run->exploratory) sentences << tr("Exploratory: a border tuned to these speakers is not tested by them.");
  }
  verdict_->setText(sentences.join(' '));
  const bool is_sound = run != nullptr && run->evaluation.better_than_chance() && !run->exploratory;
  const char* role = is_sound && notice_.isEmpty() ? "good" : "warning";
  set_role(verdict_, is_fitting_ || (run == nullptr && notice_.isEmpty()) ? "muted" : role);
}

void MapResultsPanel::show_cell() {
  const Run* run = session_->run();
  const auto cell = run == nullptr ? std::nullopt : find_cell(run->classes, session_->cell());
  matrix_->set_chosen(cell);
  distances_->set_chosen(cell);
}

void MapResultsPanel::follow_labels(const Field& field) {
  const Run* run = session_->run();
  if (run == nullptr || run->field != field.id) return;
  if (refits_quickly(run->request)) return refit(repeated_for(field, run->request));
  notice_ =
      tr("The regions have changed since this run, and %1 is too slow to follow them.").arg(qt(run->request.model));
  show_verdict();
}

void MapResultsPanel::fit_to_regions() {
  const Field& field = *std::ranges::find(session_->corpus().fields, *region_field_, &Field::id);
  TrainRequest request{.label = field.name, .model = "whisper-tiny"};
  // A model that has already encoded the recordings is quicker still.
  for (const Run& run : session_->document().runs()) {
    if (!find_model(run.request.model).is_pretrained() || !refits_quickly(run.request)) continue;
    request.model = run.request.model;
    request.encoder_folder = run.request.encoder_folder;
  }
  if (refits_quickly(request)) return refit(request);
  ask_to_download(this, find_model(request.model), [this, request](const QString& folder) {
    TrainRequest agreed = request;
    agreed.encoder_folder = to_path(folder);
    refit(agreed);
  });
}

void MapResultsPanel::refit(const TrainRequest& request) {
  if (is_fitting_) {
    next_request_ = request;
    return;
  }
  is_fitting_ = true;
  notice_ = tr("The fit was stopped, so the scores are of earlier regions.");
  show_verdict();
  const Path path = session_->document().project().path();
  session_->learner().start(
      tr("Training failed."), [this, path, request](const Monitor& monitor) -> JobRunner::FollowUp {
        try {
          Project project = Project::open(path);
          return [this, run = train(project, request, monitor)](const QStringList&) { finish_refit(run); };
        } catch (const Error& failure) {
          // Not a dialog: a border on its way somewhere may leave a region all but empty.
          return [this, message = qt(failure.what())](const QStringList&) { notice_ = message; };
        }
      });
}

void MapResultsPanel::finish_refit(const Run& run) {
  Document& document = session_->document();
  const Run* replaced =
      document.find_run(std::exchange(last_refit_, run.exploratory ? std::optional(run.id) : std::nullopt));
  const bool replaces = replaced != nullptr && replaced == session_->run() && replaced->field == run.field;
  replaces ? document.delete_run(replaced->id) : document.reload_runs();
  notice_.clear();
  session_->select_run(run.id);
  emit refitted();
}

}  // namespace isogloss::ui
