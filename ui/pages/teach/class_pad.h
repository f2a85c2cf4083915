#pragma once

#include <QScrollArea>
#include <optional>
#include <vector>

class QPushButton;
class QSpinBox;

namespace isogloss::ui {

/// A large button for each class, the first nine on the keys 1 to 9; or a box for each, to count hands in.
class ClassPad : public QScrollArea {
  Q_OBJECT

 public:
  /// Its buttons are named `name`-0 and so on. The keys work while the focus is within `view`.
  ClassPad(const char* name, const QString& purpose, QWidget* view);

  void show_classes(const QStringList& classes, bool counts_hands);
  QPushButton* button(std::size_t label) const { return buttons_.at(label); }
  /// Empty unless it counts hands.
  std::vector<std::size_t> hands() const;
  /// Takes no more answers, and marks the true class and a wrong choice.
  void reveal(std::size_t truth, std::optional<std::size_t> choice);

 signals:
  void chosen(std::size_t label);
  void hands_changed();

 private:
  std::vector<QPushButton*> buttons_;
  std::vector<QSpinBox*> counts_;
};

}  // namespace isogloss::ui
