#include "ui/backup_dialog.h"

#include <QDialog>
#include <QFileInfo>
#include <QLocale>

#include "core/project/backups.h"
#include "ui/base/qt_text.h"
#include "ui/style/text_table.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

void ask_for_backup(QWidget* parent, const Path& project, const std::function<void(const Path&)>& chosen) {
  const std::vector<Backup> backups = list_backups(project);
  if (backups.empty()) {
    return show_message(parent, QObject::tr("This project has no backups yet."),
                        QObject::tr("They are made as you work, in %1.").arg(path_text(side_folder_of(project))));
  }
  std::vector<QStringList> rows(backups.size());
  std::ranges::transform(backups, rows.begin(), [](const Backup& backup) {
    const qint64 bytes = QFileInfo(path_text(backup.file)).size();
    return QStringList{qt(backup.time_in_words()), qt(backup.kind_in_words()),
                       QLocale().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat)};
  });
  auto* table = new TextTable("backups", {QObject::tr("Made"), QObject::tr("Kind"), QObject::tr("Size")});
  table->set_rows(std::move(rows));
  table->setSelectionMode(QAbstractItemView::SingleSelection);
  table->selectRow(0);
  QPushButton* cancel = make_button(QObject::tr("Cancel"), "cancel-restore");
  QPushButton* restore = make_button(QObject::tr("Restore"), "restore-backup", {}, true);
  auto* dialog = new QDialog(parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(QObject::tr("Restore a backup"));
  const QString explanation = QObject::tr(
      "%1 goes back to how it was at the time that you choose. Its present state is "
      "kept beside the backups, so nothing is lost.");
  set_page_layout(dialog, column({make_paragraph(explanation.arg(path_text(project.filename())), "muted"),
                                  Growing{table}, row({Stretch{}, cancel, restore})},
                                 12));
  QObject::connect(cancel, &QPushButton::clicked, dialog, &QDialog::reject);
  QObject::connect(restore, &QPushButton::clicked, dialog, [dialog, table, backups, chosen] {
    dialog->accept();
    chosen(backups.at(to_index(std::max(0, table->current_row()))).file);
  });
  dialog->resize(560, 400);
  dialog->open();
}

}  // namespace isogloss::ui
