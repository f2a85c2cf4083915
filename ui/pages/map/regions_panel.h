#pragma once

#include <QWidget>

#include "ui/map/geography.h"
#include "ui/session/session.h"

class QComboBox;
class QLabel;
class QMenu;
class QPushButton;

namespace isogloss::ui {

class TextTable;

/// Lists the regions of one field, and makes every change to them.
class RegionsPanel : public QWidget {
  Q_OBJECT

 public:
  RegionsPanel(Session& session, Geography& geography);

  /// None until the first region is made, which adds a field.
  std::optional<FieldId> field() const { return field_; }
  const std::vector<MapRegion>& regions() const { return geography_->regions(field_); }

  /// Asks for its name first.
  void add_drawn(const Ring& ring);
  /// Adopts what `change` returns, or shows its failure.
  void edit(const QString& description, const std::function<std::vector<MapRegion>()>& change);

 signals:
  void field_changed();
  void drawing_wanted();

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void fill_add_menu(QMenu* menu);
  void choose_field(std::optional<FieldId> field);
  void refresh();
  void ask_for_name(const QString& title, const QString& name, const std::function<void(const std::string&)>& work);
  void rename();
  void remove();
  void propose(const Field& source);
  /// Makes them in the background. They go to `field`, or to a new one named `new_name`.
  void replace_regions(std::optional<FieldId> field, const QString& new_name,
                       const std::function<std::vector<MapRegion>(const Monitor&)>& make);
  void adopt(std::optional<FieldId> field, const QString& new_name, const QString& description,
             const std::vector<MapRegion>& regions);

  Session* session_;
  Geography* geography_;
  std::optional<FieldId> field_;
  QComboBox* fields_;
  TextTable* table_;
  QLabel* advice_;
  QLabel* overrides_;
  QPushButton* drop_overrides_;
  QWidget* row_buttons_;
};

}  // namespace isogloss::ui
