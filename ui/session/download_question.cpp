#include "ui/session/download_question.h"

#include <QMessageBox>

#include "core/hub/hub.h"
#include "ui/base/qt_text.h"
#include "ui/style/file_dialogs.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

void ask_to_download(QWidget* parent, const ModelSpec& model, const std::function<void(const QString&)>& proceed) {
  const QString size = QObject::tr("%1 MB").arg(model.pretrained.megabytes);
  QMessageBox* box = confirm(
      parent, QObject::tr("Download %1?").arg(qt(model.name)),
      QObject::tr(
          "It is %1, from huggingface.co (%2), and is kept in %3 for next time. Your recordings stay on this computer.")
          .arg(size, qt(model.pretrained.repository), path_text(hub_cache_folder())),
      QObject::tr("Download %1").arg(size), [proceed] { proceed({}); });
  QObject::connect(
      box->addButton(QObject::tr("I have it in a folder…"), QMessageBox::ActionRole), &QPushButton::clicked, parent,
      [parent, proceed] {
        const Path folder =
            choose_folder(parent, QObject::tr("Choose the folder with config.json and model.safetensors"));
        if (!folder.empty()) proceed(path_text(folder));
      },
      Qt::QueuedConnection);
}

}  // namespace isogloss::ui
