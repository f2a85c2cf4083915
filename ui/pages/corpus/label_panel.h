#pragma once

#include <QFrame>

#include "ui/pages/corpus/class_list.h"

class QComboBox;
class QLabel;

namespace isogloss::ui {

/// Beside the table: the field being labelled, its classes, and which field names the speaker.
class LabelPanel : public QWidget {
  Q_OBJECT

 public:
  explicit LabelPanel(Session& session);

  ClassList& classes() { return *classes_; }
  void set_selected_count(std::size_t count);
  void focus_value();

 signals:
  void label_entered(const QString& value);

 private:
  QWidget* make_field_menu();
  void add_field();
  void refresh();

  Session* session_;
  ClassList* classes_;
  QLabel* prompt_;
  QComboBox* value_;
  QComboBox* speaker_;
  QWidget* with_field_;
  QWidget* without_field_;
};

}  // namespace isogloss::ui
