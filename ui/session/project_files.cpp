#include "ui/session/project_files.h"

#include <QSettings>
#include <QStandardPaths>
#include <QUrl>

#include "ui/base/qt_text.h"

namespace isogloss::ui {
namespace {

QString views_key(const QString& project) { return "views/" + QUrl::toPercentEncoding(project); }

}  // namespace

Path projects_folder() {
  return to_path(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation)) / "Isogloss";
}

Path unused_project_path(const std::string& name) {
  for (int copy = 1;; ++copy) {
    Path path = projects_folder() / (copy == 1 ? name : name + " " + std::to_string(copy));
    path += kProjectExtension;
    if (!QFile::exists(path_text(path))) return path;
  }
}

std::vector<Path> recent_projects() {
  QStringList paths = QSettings().value("recent").toStringList();
  paths.removeIf([](const QString& path) { return !QFile::exists(path); });
  return to_paths(paths);
}

void remember_project(const Path& project) {
  constexpr int kMostRemembered = 8;
  QStringList paths = QSettings().value("recent").toStringList();
  paths.removeAll(path_text(project));
  paths.prepend(path_text(project));
  QSettings().setValue("recent", paths.mid(0, kMostRemembered));
  for (const QString& forgotten : paths.mid(kMostRemembered)) QSettings().remove(views_key(forgotten));
}

QVariant recall_view(const Path& project, const QString& name) {
  return QSettings().value(views_key(path_text(project)) + "/" + name);
}

void remember_view(const Path& project, const QString& name, const QVariant& value) {
  QSettings().setValue(views_key(path_text(project)) + "/" + name, value);
}

}  // namespace isogloss::ui
