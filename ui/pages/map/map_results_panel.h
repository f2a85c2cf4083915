#pragma once

#include <QWidget>

#include "core/jobs/run_geography.h"
#include "ui/map/geography.h"
#include "ui/session/session.h"

class QLabel;
class QPushButton;

namespace isogloss::ui {

class ConfusionDistancePlot;
class ConfusionPlot;

/// The selected run beside the map. It fits the run's model again when a boundary moves.
class MapResultsPanel : public QWidget {
  Q_OBJECT

 public:
  MapResultsPanel(Session& session, Geography& geography);

  /// Of the selected run and the present placements. Null while they are worked out.
  const RunGeography* results() const;
  /// The field that the button fits a model to.
  void set_region_field(std::optional<FieldId> field);

 signals:
  void results_changed();
  void refitted();

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void refresh();
  void show_verdict();
  void show_cell();
  void follow_labels(const Field& field);
  void fit_to_regions();
  void refit(const TrainRequest& request);
  void finish_refit(const Run& run);

  Session* session_;
  Geography* geography_;
  std::optional<FieldId> region_field_;
  QLabel* verdict_;
  QPushButton* fit_;
  ConfusionPlot* matrix_;
  ConfusionDistancePlot* distances_;
  QWidget* plots_;
  std::optional<RunGeography> results_;
  /// What `results_` are, or will be, of.
  std::pair<std::optional<RunId>, std::shared_ptr<const Placements>> results_of_;
  bool is_fitting_ = false;
  std::optional<TrainRequest> next_request_;
  /// The next refit takes its place, so that dragging a border does not fill the project with runs.
  std::optional<RunId> last_refit_;
  /// Why the verdict is out of date, if it is.
  QString notice_;
  LatestTask placing_;
};

}  // namespace isogloss::ui
