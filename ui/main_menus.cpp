// The main window's menus.

#include <QActionGroup>
#include <QMenuBar>
#include <QStackedWidget>

#include "ui/audio_notice.h"
#include "ui/base/qt_text.h"
#include "ui/help.h"
#include "ui/main_window.h"
#include "ui/pages/corpus/importing.h"
#include "ui/pages/listen/colleague_dialog.h"
#include "ui/pages/listen/exchange_actions.h"
#include "ui/pages/start_page.h"
#include "ui/presentation.h"
#include "ui/session/project_files.h"
#include "ui/session/user_name.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"
#include "ui/workbench.h"

namespace isogloss::ui {

void MainWindow::add_file_menu() {
  QMenu* file = menuBar()->addMenu(tr("&File"));
  file->addAction(tr("&New project…"), QKeySequence::New, this,
                  [this] { leave_project_then([this] { choose_new_project(); }); });
  file->addAction(tr("&Open project…"), QKeySequence::Open, this, &MainWindow::choose_project);
  add_recent_menu(file);
  file->addAction(tr("Open the &demo"), this, [this] { leave_project_then([this] { open_demo(); }); });
  file->addSeparator();
  file->addAction(tr("Add a &folder of recordings…"), this, [this] { open_paths(choose_audio_folder(this)); });
  file->addAction(tr("&Add recordings…"), this, [this] { open_paths(choose_audio_files(this)); });
  file->addAction(tr("Co&llect audio from the web…"), this, &MainWindow::collect_audio)->setObjectName("collect");
  file->addSeparator();
  add_project_action(file, tr("Import a &table…"), [this](Session&, QWidget*) { open_paths(choose_table(this)); });
  add_project_action(file, tr("Take fields from f&ile names…"), import_names);
  add_project_action(file, tr("Im&port annotations…"), import_corpus_annotations);
  add_project_action(file, tr("Compare &with a colleague…"), compare_with_colleague);
  file->addSeparator();
  add_project_action(file, tr("&Export the table…"),
                     [](Session& session, QWidget* parent) { export_table(session, parent); });
  add_project_action(file, tr("E&xport annotations…"), export_corpus_annotations);
  file->addSeparator();
  add_project_action(file, tr("Find &moved audio…"), [this](Session&, QWidget*) { audio_notice_->ask_for_folder(); });
  file->addAction(tr("Restore a &backup…"), this, &MainWindow::choose_what_to_restore)->setObjectName("restore");
  file->addSeparator();
  add_project_action(file, tr("&Close project"), [this](Session&, QWidget*) {
    leave_project_then([this] { close_project(); });
  })->setShortcut(QKeySequence::Close);
  file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

QAction* MainWindow::add_project_action(QMenu* menu, const QString& text,
                                        const std::function<void(Session&, QWidget*)>& work) {
  QAction* action = menu->addAction(text, this, [this, work] { work(workbench_->session(), workbench_); });
  action->setEnabled(false);
  connect(screens_, &QStackedWidget::currentChanged, action,
          [this, action] { action->setEnabled(screens_->currentWidget() != start_); });
  return action;
}

void MainWindow::add_recent_menu(QMenu* file) {
  QMenu* recent = file->addMenu(tr("Open &recent"));
  connect(file, &QMenu::aboutToShow, recent, [this, recent] {
    recent->clear();
    for (const Path& path : recent_projects()) {
      recent->addAction(plain_caption(path_text(path.stem()) + "  –  " + path_text(path.parent_path())), this,
                        [this, path] { leave_project_then([this, path] { open_project(path, false); }); });
    }
    recent->setEnabled(!recent->isEmpty());
  });
}

void MainWindow::add_edit_menu() {
  QAction* undo = undo_group_.createUndoAction(this, tr("&Undo"));
  QAction* redo = undo_group_.createRedoAction(this, tr("&Redo"));
  undo->setShortcuts(QKeySequence::Undo);
  redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
  QMenu* edit = menuBar()->addMenu(tr("&Edit"));
  edit->addActions({undo, redo});
  edit->addSeparator();
  edit->addAction(tr("&Sign my labels as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_K, this,
                  [this] { ask_for_user_name(this); });
}

void MainWindow::add_view_menu() {
  QMenu* view = menuBar()->addMenu(tr("&View"));
  QAction* after_pages = view->addSeparator();
  connect(screens_, &QStackedWidget::currentChanged, view, [this, view, after_pages] {
    if (workbench_ != nullptr) view->insertActions(after_pages, workbench_->page_actions());
  });
  auto* themes = new QActionGroup(this);
  for (const auto& [theme, name] : {std::pair{Theme::System, tr("Colours of the &desktop")},
                                    {Theme::Light, tr("&Light")},
                                    {Theme::Dark, tr("Dar&k")}}) {
    QAction* action = themes->addAction(view->addAction(name, this, [chosen = theme] { apply_theme(chosen); }));
    action->setCheckable(true);
    action->setChecked(theme == saved_theme());
  }
  view->addSeparator();
  view->addAction(new PresentationAction(this));
}

void MainWindow::add_help_menu() {
  QMenu* help = menuBar()->addMenu(tr("&Help"));
  help->addAction(tr("Take the to&ur"), this, [this] { leave_project_then([this] { take_tour(); }); });
  add_help_actions(help, *this);
}

}  // namespace isogloss::ui
