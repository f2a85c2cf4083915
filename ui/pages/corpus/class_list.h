#pragma once

#include <QListWidget>

#include "ui/session/session.h"

namespace isogloss::ui {

/// The selected field's classes, with their counts as bars. The first ten have number keys.
class ClassList : public QListWidget {
  Q_OBJECT

 public:
  explicit ClassList(Session& session);

  /// Makes the number keys, pressed within `owner`, call `label` with their class.
  void bind_keys(QWidget* owner, const std::function<void(const QString&)>& label);

 signals:
  /// A class was clicked, or clicked again to let go of it. An empty value stands for the unlabelled.
  void class_chosen(const std::optional<std::string>& value);

 protected:
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  void start_field();
  void refresh();
  void choose(std::optional<std::string> value);
  void unlist(const Field& field, const QString& value);

  Session* session_;
  /// In order of their keys.
  std::vector<std::string> classes_;
  std::optional<std::string> chosen_;
};

}  // namespace isogloss::ui
