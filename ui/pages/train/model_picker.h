#pragma once

#include <QButtonGroup>
#include <QWidget>
#include <map>

#include "core/jobs/estimate.h"

class QLabel;

namespace isogloss::ui {

/// The models, grouped by what a linguist wants of them, each with the time that it would take.
class ModelPicker : public QWidget {
  Q_OBJECT

 public:
  ModelPicker();

  const ModelSpec& chosen() const;
  void choose(const ModelSpec& model);
  /// In the order of `all_models`. None clears them.
  void show_estimates(const std::vector<Estimate>& estimates);

 signals:
  void changed();

 private:
  QButtonGroup buttons_;
  std::map<std::size_t, QLabel*> times_;
};

}  // namespace isogloss::ui
