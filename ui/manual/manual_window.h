#pragma once

#include <QDialog>

class QLabel;
class QLineEdit;
class QListWidget;

namespace isogloss::ui {

class ManualView;

/// The manual, with its contents and a search.
class ManualWindow : public QDialog {
  Q_OBJECT

 public:
  explicit ManualWindow(QWidget* parent);

  /// At a path such as "docs/map.md#regions".
  void open_at(const QString& path);

 private:
  QWidget* make_history_button(const QString& text, const QString& sign, QKeySequence::StandardKey key, bool is_back);
  /// Every page, or the sections that the search finds.
  void fill_contents();
  void show_in_contents(const QUrl& address);

  QLineEdit* search_;
  QListWidget* contents_;
  QLabel* nothing_found_;
  ManualView* view_;
};

}  // namespace isogloss::ui
