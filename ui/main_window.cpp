#include "ui/main_window.h"

#include <QActionGroup>
#include <QApplication>
#include <QDropEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <fstream>

#include "ui/help.h"
#include "ui/pages/start_page.h"
#include "ui/qt_text.h"
#include "ui/session/importing.h"
#include "ui/session/project_files.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"
#include "ui/workbench.h"

namespace isogloss::ui {
namespace {

constexpr QSize kRoomForFrame(8, 40);

bool is_project(const Path& path) {
  std::string start(16, '\0');
  if (QFileInfo(path_text(path)).isFile()) std::ifstream(path).read(start.data(), std::ssize(start));
  return path.extension() == kProjectExtension || start.starts_with("SQLite format 3");
}

QString project_filter() { return MainWindow::tr("Isogloss projects (*.isogloss)"); }

}  // namespace

MainWindow::MainWindow() : screens_(new QStackedWidget), start_(new StartPage) {
  setWindowTitle("Isogloss");
  setAcceptDrops(true);
  screens_->addWidget(start_);
  setCentralWidget(screens_);
  add_file_menu();
  add_other_menus();
  connect(start_, &StartPage::demo_wanted, this, &MainWindow::open_demo);
  connect(start_, &StartPage::project_wanted, this, &MainWindow::choose_project);
  connect(start_, &StartPage::recordings_wanted, this, [this] { open_paths(choose_audio_folder(this)); });
  connect(start_, &StartPage::recent_chosen, this, [this](const Path& path) { open_project(path, false); });
  if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
    resize(QSize(1280, 800).boundedTo(screen()->availableSize() - kRoomForFrame));
}

MainWindow::~MainWindow() { close_project(); }

void MainWindow::add_file_menu() {
  QMenu* file = menuBar()->addMenu(tr("&File"));
  file->addAction(tr("&New project…"), QKeySequence::New, this,
                  [this] { leave_project_then([this] { choose_new_project(); }); });
  file->addAction(tr("&Open project…"), QKeySequence::Open, this, &MainWindow::choose_project);
  file->addAction(tr("Open the &demo"), this, [this] { leave_project_then([this] { open_demo(); }); });
  file->addSeparator();
  file->addAction(tr("Add a &folder of recordings…"), this, [this] { open_paths(choose_audio_folder(this)); });
  file->addAction(tr("&Add recordings…"), this, [this] { open_paths(choose_audio_files(this)); });
  QAction* table = file->addAction(tr("Import a &table…"), this, [this] { open_paths(choose_table(this)); });
  file->addSeparator();
  QAction* close = file->addAction(tr("&Close project"), QKeySequence::Close, this,
                                   [this] { leave_project_then([this] { close_project(); }); });
  file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
  const auto enable = [this, table, close] {
    for (QAction* action : {table, close}) action->setEnabled(screens_->currentWidget() != start_);
  };
  enable();
  connect(screens_, &QStackedWidget::currentChanged, this, enable);
}

void MainWindow::add_other_menus() {
  QAction* undo = undo_group_.createUndoAction(this);
  QAction* redo = undo_group_.createRedoAction(this);
  undo->setShortcuts(QKeySequence::Undo);
  redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
  menuBar()->addMenu(tr("&Edit"))->addActions({undo, redo});

  QMenu* view = menuBar()->addMenu(tr("&View"));
  auto* themes = new QActionGroup(this);
  for (const auto& [theme, name] : {std::pair{Theme::System, tr("Colours of the &desktop")},
                                    {Theme::Light, tr("&Light")},
                                    {Theme::Dark, tr("Dar&k")}}) {
    QAction* action = themes->addAction(view->addAction(name, this, [chosen = theme] { apply_theme(chosen); }));
    action->setCheckable(true);
    action->setChecked(theme == saved_theme());
  }

  QMenu* help = menuBar()->addMenu(tr("&Help"));
  help->addAction(tr("&Keyboard shortcuts"), QKeySequence::HelpContents, this, [this] { show_shortcuts(this); });
  help->addAction(tr("&About Isogloss"), this, [this] { show_about(this); });
}

void MainWindow::open_paths(const std::vector<Path>& paths) {
  if (paths.empty()) return;
  std::vector<Path> others = paths;
  if (const auto project = std::ranges::find_if(paths, is_project); project != paths.end()) {
    std::erase_if(others, is_project);
    return leave_project_then([this, path = *project, others] {
      if (open_project(path, false)) open_paths(others);
    });
  }
  if (workbench_ == nullptr) {
    const QFileInfo first(QDir::cleanPath(QFileInfo(path_text(paths.front())).absoluteFilePath()));
    const QString name = first.isDir() ? first.fileName() : first.dir().dirName();
    if (!open_project(unused_project_path(name.isEmpty() ? "Recordings" : name.toStdString()), true)) return;
  }
  start_import(workbench_->session(), workbench_, paths);
}

bool MainWindow::open_project(const Path& path, bool may_create) {
  try {
    auto* opened = new Workbench(may_create ? Project::open_or_create(path) : Project::open(path));
    close_project();
    workbench_ = opened;
  } catch (const std::exception& failure) {
    show_message(this, tr("The project could not be opened."), qt(describe_failure(failure)));
    return false;
  }
  Document& document = workbench_->session().document();
  undo_group_.addStack(&document.undo_stack());
  undo_group_.setActiveStack(&document.undo_stack());
  screens_->setCurrentIndex(screens_->addWidget(workbench_));
  workbench_->show_page(Page::Corpus);
  remember_project(document.project().path());
  setWindowTitle(path_text(path.stem()) + " – Isogloss");
  return true;
}

void MainWindow::close_project() {
  if (QApplication::focusWidget() != nullptr) QApplication::focusWidget()->clearFocus();  // Saves what is being typed.
  delete std::exchange(workbench_, nullptr);
  setWindowTitle("Isogloss");
}

void MainWindow::leave_project_then(const std::function<void()>& next) {
  if (workbench_ == nullptr || !workbench_->session().learner().is_running()) return next();
  confirm(this, tr("Stop the model that is running?"),
          tr("Its work so far is lost. Labels and finished runs are saved."), tr("Stop it"), next);
}

void MainWindow::choose_project() {
  const QString path =
      QFileDialog::getOpenFileName(this, tr("Open a project"), path_text(projects_folder()), project_filter());
  if (!path.isEmpty()) leave_project_then([this, path] { open_project(to_path(path), false); });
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

void MainWindow::open_demo() {
  if (!open_project(projects_folder() / "Demo.isogloss", true)) return;
  Session& session = workbench_->session();
  session.corpus().recordings.empty() ? start_demo(session) : workbench_->show_page(Page::Train);
}

void MainWindow::closeEvent(QCloseEvent* event) {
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
