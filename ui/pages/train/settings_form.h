#pragma once

#include <QWidget>
#include <functional>

#include "core/models/train_request.h"
#include "ui/session/session.h"

class QFormLayout;
class QLineEdit;

namespace isogloss::ui {

/// The settings that have sound defaults, each with a line of explanation.
class SettingsForm : public QWidget {
  Q_OBJECT

 public:
  explicit SettingsForm(Session& session);

  void apply_to(TrainRequest& request) const;
  void set_encoder_folder(const QString& folder);

 signals:
  void changed();

 private:
  void add_row(const QString& label, QWidget* control, const QString& explanation,
               std::function<void(TrainRequest&)> apply);
  /// Zero shows as `automatic`, and leaves the setting unset.
  void add_count(const char* name, const QString& label, const QString& automatic, const QString& explanation,
                 std::optional<std::size_t> TrainRequest::* setting);
  void add_switch(const char* name, const QString& label, const QString& explanation, bool TrainRequest::* setting);
  void add_split_rows(Session& session);
  void add_material_rows();
  void add_learning_rows();

  QFormLayout* form_;
  QLineEdit* encoder_folder_;
  std::vector<std::function<void(TrainRequest&)>> appliers_;
};

}  // namespace isogloss::ui
