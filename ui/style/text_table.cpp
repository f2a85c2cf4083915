#include "ui/style/text_table.h"

#include <QDialog>
#include <QHeaderView>

#include "ui/base/qt_text.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

class TextTable::Rows : public QAbstractTableModel {
 public:
  Rows(QStringList headings, QObject* parent) : QAbstractTableModel(parent), headings_(std::move(headings)) {}

  void replace(std::vector<QStringList> rows) {
    beginResetModel();
    rows_ = std::move(rows);
    endResetModel();
  }

  int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : to_row(rows_.size()); }
  int columnCount(const QModelIndex& /*parent*/) const override { return static_cast<int>(headings_.size()); }
  QVariant data(const QModelIndex& index, int role) const override {
    return role == Qt::DisplayRole ? rows_[to_index(index.row())].value(index.column()) : QVariant();
  }
  QVariant headerData(int section, Qt::Orientation /*orientation*/, int role) const override {
    return role == Qt::DisplayRole ? headings_.value(section) : QVariant();
  }

 private:
  QStringList headings_;
  std::vector<QStringList> rows_;
};

TextTable::TextTable(const char* name, const QStringList& headings) : rows_(new Rows(headings, this)) {
  setModel(rows_);
  style_table(this, name);
  setAccessibleName(headings.join(", "));
  horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
  connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) { emit row_chosen(index.row()); });
}

void TextTable::set_rows(std::vector<QStringList> rows) { rows_->replace(std::move(rows)); }

void TextTable::keyPressEvent(QKeyEvent* event) {
  const int before = current_row();
  QTableView::keyPressEvent(event);
  if (current_row() != before && current_row() >= 0) emit row_chosen(current_row());
}

void show_table(QWidget* parent, const QString& title, const QStringList& headings, std::vector<QStringList> rows) {
  auto* table = new TextTable("listing", headings);
  table->set_rows(std::move(rows));
  table->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
  auto* dialog = new QDialog(parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(title);
  set_page_layout(dialog, column({table}));
  dialog->resize(680, 560);
  dialog->show();
}

}  // namespace isogloss::ui
