#include "ui/style/file_dialogs.h"

#include <QSettings>
#include <QStandardPaths>

#include "core/base/error.h"
#include "ui/base/qt_text.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

QString last_folder() {
  const QString folder = QSettings().value("folder").toString();
  return QFileInfo(folder).isDir() ? folder : QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
}

Path remember_folder_of(const QString& chosen) {
  if (!chosen.isEmpty()) QSettings().setValue("folder", QFileInfo(chosen).absolutePath());
  return to_path(chosen);
}

}  // namespace

Path choose_file(QWidget* parent, const QString& title, const QString& filters) {
  return remember_folder_of(QFileDialog::getOpenFileName(parent, title, last_folder(), filters));
}

std::vector<Path> choose_files(QWidget* parent, const QString& title) {
  const QStringList files = QFileDialog::getOpenFileNames(parent, title, last_folder());
  remember_folder_of(files.value(0));
  return to_paths(files);
}

Path choose_folder(QWidget* parent, const QString& title) {
  return remember_folder_of(QFileDialog::getExistingDirectory(parent, title, last_folder()));
}

QFileDialog* make_file_dialog(QWidget* parent, const QString& title) {
  auto* dialog = new QFileDialog(parent->window(), title, last_folder());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(dialog, &QFileDialog::filesSelected,
                   [](const QStringList& files) { remember_folder_of(files.value(0)); });
  return dialog;
}

void save_file_as(QWidget* parent, const QString& name, const QString& filters,
                  const std::function<void(const Path&)>& save) {
  QFileDialog* dialog = make_file_dialog(parent, QObject::tr("Save"));
  dialog->setNameFilter(filters);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->selectFile(name);
  const auto follow_filter = [dialog] {
    dialog->setDefaultSuffix(dialog->selectedNameFilter().section("*.", 1, 1).section(')', 0, 0));
  };
  follow_filter();
  QObject::connect(dialog, &QFileDialog::filterSelected, dialog, follow_filter);
  QObject::connect(dialog, &QFileDialog::fileSelected, parent, [parent, save](const QString& file) {
    try {
      save(to_path(file));
    } catch (const std::exception& failure) {
      show_message(parent, QObject::tr("It could not be saved."), qt(describe_failure(failure)));
    }
  });
  dialog->open();
}

}  // namespace isogloss::ui
