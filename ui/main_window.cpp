#include "ui/main_window.h"

#include <QApplication>
#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QScopeGuard>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <fstream>
#include <future>

#include "core/project/backups.h"
#include "ui/audio_notice.h"
#include "ui/backup_dialog.h"
#include "ui/base/qt_text.h"
#include "ui/collect_dialog.h"
#include "ui/last_place.h"
#include "ui/pages/corpus/importing.h"
#include "ui/pages/start_page.h"
#include "ui/session/project_files.h"
#include "ui/session/project_watcher.h"
#include "ui/style/widgets.h"
#include "ui/tour/tour.h"
#include "ui/workbench.h"

namespace isogloss::ui {
namespace {

constexpr QSize kRoomForFrame(8, 40);

bool is_project(const Path& path) {
  // Closing a file drops the locks that SQLite holds on it, so what may be the open project is not read.
  if (path.extension() == kProjectExtension) return true;
  std::string start(16, '\0');
  if (QFileInfo(path_text(path)).isFile()) std::ifstream(path).read(start.data(), std::ssize(start));
  return start.starts_with("SQLite format 3");
}

QString project_filter() { return MainWindow::tr("Isogloss projects (*.isogloss)"); }

/// Empty if the user cancels.
Path ask_for_project(QWidget* parent) {
  return to_path(QFileDialog::getOpenFileName(parent, MainWindow::tr("Choose a project"), path_text(projects_folder()),
                                              project_filter()));
}

/// The window goes on painting meanwhile, and takes its keys and clicks afterwards.
OpenedProject read_project(const Path& path, bool may_create) {
  QEventLoop loop;
  auto reading = std::async(std::launch::async, [&]() -> OpenedProject {
    const QScopeGuard end([&] { QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection); });
    Project project = may_create ? Project::open_or_create(path) : Project::open(path);
    project.leave_backups_to_others();
    return project;
  });
  QApplication::setOverrideCursor(Qt::BusyCursor);
  loop.exec(QEventLoop::ExcludeUserInputEvents);
  QApplication::restoreOverrideCursor();
  return reading.get();
}

}  // namespace

MainWindow::MainWindow() : screens_(new QStackedWidget), start_(new StartPage) {
  setWindowTitle("Isogloss");
  setAcceptDrops(true);
  screens_->addWidget(start_);
  setCentralWidget(make_panel(column({Growing{screens_}}, 0)));
  add_file_menu();
  add_edit_menu();
  add_view_menu();
  add_help_menu();
  connect(start_, &StartPage::demo_wanted, this, &MainWindow::open_demo);
  connect(start_, &StartPage::tour_wanted, this, &MainWindow::take_tour);
  connect(start_, &StartPage::project_wanted, this, &MainWindow::choose_project);
  connect(start_, &StartPage::recordings_wanted, this, [this] { open_paths(choose_audio_folder(this)); });
  connect(start_, &StartPage::recent_chosen, this, [this](const Path& path) { open_project(path, false); });
  connect(&keeper_, &JobRunner::failed, this, [this](const QString& title, const QString& message) {
    setEnabled(true);
    show_message(this, title, message);
  });
  if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
    resize(QSize(1280, 800).boundedTo(screen()->availableSize() - kRoomForFrame));
}

MainWindow::~MainWindow() { close_project(); }

void MainWindow::open_paths(const std::vector<Path>& paths) {
  if (paths.empty()) return;
  std::vector<Path> others = paths;
  if (const auto project = std::ranges::find_if(paths, is_project); project != paths.end()) {
    std::erase_if(others, is_project);
    return leave_project_then([this, path = *project, others] {
      if (open_project(path, false)) open_paths(others);
    });
  }
  const QFileInfo first(QDir::cleanPath(QFileInfo(path_text(paths.front())).absoluteFilePath()));
  if (ensure_project(first.isDir() ? first.fileName() : first.dir().dirName()))
    start_import(workbench_->session(), workbench_, paths);
}

bool MainWindow::ensure_project(const QString& name) {
  return workbench_ != nullptr ||
         open_project(unused_project_path(name.isEmpty() ? "Recordings" : name.toStdString()), true);
}

bool MainWindow::open_project(const Path& path, bool may_create) {
  try {
    auto* opened = new Workbench(read_project(path, may_create));
    close_project();
    workbench_ = opened;
    watcher_ = new ProjectWatcher(workbench_->session());
  } catch (const DamagedProject& failure) {
    offer_backups(path, qt(failure.what()));
    return false;
  } catch (const std::exception& failure) {
    show_message(this, tr("The project could not be opened."), qt(describe_failure(failure)));
    return false;
  }
  Document& document = workbench_->session().document();
  connect(watcher_, &ProjectWatcher::damage_found, this, &MainWindow::offer_backups);
  audio_notice_ = new AudioNotice(workbench_->session());
  static_cast<QBoxLayout*>(centralWidget()->layout())->insertWidget(0, audio_notice_);
  undo_group_.addStack(&document.undo_stack());
  undo_group_.setActiveStack(&document.undo_stack());
  screens_->setCurrentIndex(screens_->addWidget(workbench_));
  restore_last_place(*workbench_);
  remember_project(document.project().path());
  setWindowTitle(path_text(path.stem()) + " – Isogloss");
  return true;
}

void MainWindow::close_project() {
  if (workbench_ == nullptr) return;
  const Path path = workbench_->session().document().project().path();
  drop_project();
  keeper_.start({}, [path](const Monitor&) -> JobRunner::FollowUp {
    try_to_back_up(path, {});
    return nullptr;
  });
}

void MainWindow::drop_project() {
  if (QApplication::focusWidget() != nullptr) QApplication::focusWidget()->clearFocus();  // Saves what is being typed.
  delete std::exchange(watcher_, nullptr);
  delete std::exchange(audio_notice_, nullptr);
  delete std::exchange(workbench_, nullptr);
  setWindowTitle("Isogloss");
}

void MainWindow::leave_project_then(const std::function<void()>& next) {
  if (workbench_ == nullptr || !workbench_->session().learner().is_running()) return next();
  confirm(this, tr("Stop the model that is running?"),
          tr("Its work so far is lost. Labels and finished runs are saved."), tr("Stop it"), next);
}

void MainWindow::choose_project() {
  const Path path = ask_for_project(this);
  if (!path.empty()) leave_project_then([this, path] { open_project(path, false); });
}

void MainWindow::choose_new_project() {
  QDir().mkpath(path_text(projects_folder()));
  Path path = to_path(QFileDialog::getSaveFileName(this, tr("New project"), path_text(unused_project_path("Study")),
                                                   project_filter(), nullptr, QFileDialog::DontConfirmOverwrite));
  if (path.empty()) return;
  if (path.extension() != kProjectExtension) path += kProjectExtension;
  if (QFile::exists(path_text(path)))
    return show_message(this, tr("That project exists already."),
                        tr("Open it, or choose another name. It was left as it is."));
  open_project(path, true);
}

bool MainWindow::open_demo() {
  if (!open_project(projects_folder() / "Demo.isogloss", true)) return false;
  if (workbench_->session().corpus().recordings.empty()) start_demo(workbench_->session());
  return true;
}

void MainWindow::take_tour() {
  if (open_demo()) new Tour(workbench_);
}

void MainWindow::collect_audio() {
  ask_what_to_collect(this, [this](const CollectRequest& request) {
    if (ensure_project(path_text(request.table.stem()))) start_collecting(workbench_->session(), workbench_, request);
  });
}

void MainWindow::offer_backups(const Path& project, const QString& damage) {
  const std::vector<Backup> backups = list_backups(project);
  if (backups.empty()) return show_message(this, tr("The project cannot be read."), damage);
  confirm(this, tr("The project is damaged."),
          tr("%1 cannot be read whole. Its newest backup is from %2. If you restore one, the damaged file is kept too.")
              .arg(path_text(project.filename()), qt(backups.front().time_in_words())),
          tr("Choose a backup…"), [this, project] { choose_backup(project); });
}

void MainWindow::choose_what_to_restore() {
  choose_backup(workbench_ != nullptr ? workbench_->session().document().project().path() : ask_for_project(this));
}

void MainWindow::choose_backup(const Path& project) {
  if (project.empty()) return;
  ask_for_backup(this, project, [this, project](const Path& backup) {
    leave_project_then([this, project, backup] { restore(project, backup); });
  });
}

void MainWindow::restore(const Path& project, const Path& backup) {
  drop_project();
  setEnabled(false);
  keeper_.start(tr("The backup could not be restored."), [this, project, backup](const Monitor&) {
    restore_backup(project, backup);
    return [this, project](const QStringList&) {
      setEnabled(true);
      if (open_project(project, false)) emit workbench_->session().announced(tr("The backup is restored."));
    };
  });
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (workbench_ != nullptr && workbench_->session().learner().is_running()) {
    event->ignore();
    return leave_project_then([this] {
      close_project();
      close();
    });
  }
  QSettings().setValue("geometry", saveGeometry());
  close_project();
  event->accept();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile)) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  std::vector<Path> paths;
  for (const QUrl& url : event->mimeData()->urls()) {
    if (url.isLocalFile()) paths.push_back(to_path(url.toLocalFile()));
  }
  open_paths(paths);
}

}  // namespace isogloss::ui
