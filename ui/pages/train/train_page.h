#pragma once

#include <QWidget>

#include "ui/pages/train/class_picker.h"
#include "ui/pages/train/model_picker.h"
#include "ui/pages/train/settings_form.h"
#include "ui/plots/curves_panel.h"

class QProgressBar;

namespace isogloss::ui {

/// Chooses what to learn and how, and shows the learning as it goes.
class TrainPage : public QWidget {
  Q_OBJECT

 public:
  explicit TrainPage(Session& session);

  /// Sets up training on nothing but the tier's intervals with that text.
  void hear_only(const std::string& tier, const std::string& text);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  QWidget* make_choices();
  QWidget* make_preset_button();
  QLayout* make_progress();
  TrainRequest request() const;
  void read_corpus();
  /// Plans the run in the background, to show what is wrong with it or how long each model would take.
  void check_plan();
  void update_buttons();
  void confirm_and_train();
  void start_training(const TrainRequest& request);
  void show_stored_curves();

  Session* session_;
  ClassPicker* classes_;
  ModelPicker* models_;
  SettingsForm* settings_;
  QLabel* plan_;
  QPushButton* train_;
  QPushButton* sweep_;
  QPushButton* stop_;
  QLabel* status_;
  QProgressBar* progress_;
  CurvesPanel* curves_;
  bool is_plan_sound_ = true;
  bool is_training_ = false;
  std::size_t fold_count_ = 0;
  LatestTask planning_;
  LatestTask estimating_;
};

}  // namespace isogloss::ui
