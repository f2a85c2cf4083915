#pragma once

#include <QMainWindow>
#include <QUndoGroup>

#include "core/base/files.h"

class QStackedWidget;

namespace isogloss::ui {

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
  void add_other_menus();
  bool open_project(const Path& path, bool may_create);
  void close_project();
  /// Asks first if leaving the project would stop its training.
  void leave_project_then(const std::function<void()>& next);
  void choose_project();
  void choose_new_project();
  void open_demo();

  QStackedWidget* screens_;
  StartPage* start_;
  Workbench* workbench_ = nullptr;
  QUndoGroup undo_group_;
};

}  // namespace isogloss::ui
