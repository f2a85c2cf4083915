#pragma once

#include <QPushButton>
#include <set>

#include "core/jobs/cohort.h"
#include "ui/session/session.h"

class QListWidget;

namespace isogloss::ui {

/// A button that opens a checklist of the selected field's classes. Those with too few speakers cannot be ticked.
class ClassPicker : public QPushButton {
  Q_OBJECT

 public:
  explicit ClassPicker(Session& session);

  /// None means all.
  std::vector<std::string> chosen() const;
  /// Reads the classes that `request` makes of the labels.
  void refresh(const TrainRequest& request);

 signals:
  void changed();

 private:
  bool is_ticked(const ClassSize& size) const;
  void show_count();

  Session* session_;
  QListWidget* list_;
  std::vector<ClassSize> sizes_;
  std::set<std::string> unticked_;
};

}  // namespace isogloss::ui
