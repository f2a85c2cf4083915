#pragma once

#include <QMainWindow>
#include <QUndoGroup>

#include "core/base/files.h"
#include "ui/base/job_runner.h"

class QStackedWidget;

namespace isogloss::ui {

class AudioNotice;
class ProjectWatcher;
class Session;
class StartPage;
class Workbench;

/// The menus, and the start page or the open project.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  MainWindow();
  ~MainWindow() override;

  /// Opens a project, and imports any other paths into the open one. With none open, it makes one for them.
  void open_paths(const std::vector<Path>& paths);
  /// Null on the start page.
  Workbench* workbench() const { return workbench_; }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void add_file_menu();
  /// It is enabled while a project is open.
  QAction* add_project_action(QMenu* menu, const QString& text, const std::function<void(Session&, QWidget*)>& work);
  void add_recent_menu(QMenu* file);
  void add_edit_menu();
  void add_view_menu();
  void add_help_menu();
  bool open_project(const Path& path, bool may_create);
  /// Makes one named after `name` if none is open. False if that fails.
  bool ensure_project(const QString& name);
  /// Makes a last backup in the background.
  void close_project();
  void drop_project();
  /// Asks first if leaving the project would stop its training.
  void leave_project_then(const std::function<void()>& next);
  void choose_project();
  void choose_new_project();
  /// False if it could not be opened.
  bool open_demo();
  void take_tour();
  void collect_audio();
  void offer_backups(const Path& project, const QString& damage);
  void choose_what_to_restore();
  void choose_backup(const Path& project);
  void restore(const Path& project, const Path& backup);

  QStackedWidget* screens_;
  StartPage* start_;
  Workbench* workbench_ = nullptr;
  ProjectWatcher* watcher_ = nullptr;
  AudioNotice* audio_notice_ = nullptr;
  QUndoGroup undo_group_;
  /// Backs up and restores projects that are not open.
  JobRunner keeper_;
};

}  // namespace isogloss::ui
