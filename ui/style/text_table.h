#pragma once

#include <QAbstractTableModel>
#include <QTableView>
#include <vector>

namespace isogloss::ui {

/// A read-only table of plain text.
class TextTable : public QTableView {
  Q_OBJECT

 public:
  TextTable(const char* name, const QStringList& headings);

  void set_rows(std::vector<QStringList> rows);
  int row_count() const { return model()->rowCount(); }
  /// -1 if there is none.
  int current_row() const { return currentIndex().row(); }

 signals:
  /// By a click or by the arrow keys.
  void row_chosen(int row);

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  /// Letters are the pages' shortcuts.
  void keyboardSearch(const QString& /*text*/) override {}

 private:
  class Rows;
  Rows* rows_;
};

/// In a window of its own.
void show_table(QWidget* parent, const QString& title, const QStringList& headings, std::vector<QStringList> rows);

}  // namespace isogloss::ui
