#include "ui/pages/start_page.h"

#include <QListWidget>

#include "ui/base/qt_text.h"
#include "ui/session/project_files.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

QWidget* make_offer(const QString& title, const QString& explanation, QLayout* buttons) {
  QFrame* card = make_card(
      column({make_label(title, "heading"), make_paragraph(explanation, "muted"), Stretch{}, buttons}, 10), 16);
  set_width(card, 270);
  return card;
}

}  // namespace

StartPage::StartPage() : recent_(new QListWidget) {
  QPushButton* demo = make_button(tr("Try the demo"), "try-demo", "play", true);
  QPushButton* tour = make_button(tr("Take a tour"), "take-tour");
  QPushButton* add = make_button(tr("Add recordings…"), "start-add", "add");
  QPushButton* open = make_button(tr("Open a project…"), "start-open", "folder");
  connect(demo, &QPushButton::clicked, this, &StartPage::demo_wanted);
  connect(tour, &QPushButton::clicked, this, &StartPage::tour_wanted);
  connect(add, &QPushButton::clicked, this, &StartPage::recordings_wanted);
  connect(open, &QPushButton::clicked, this, &StartPage::project_wanted);

  recent_->setObjectName("recent-projects");
  recent_->setAccessibleName(tr("Recent projects"));
  recent_->setTextElideMode(Qt::ElideMiddle);
  recent_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  recent_->setFixedHeight(140);
  recent_->setCursor(Qt::PointingHandCursor);
  const auto choose = [this](const QListWidgetItem* item) {
    emit recent_chosen(to_path(item->data(Qt::UserRole).toString()));
  };
  connect(recent_, &QListWidget::itemClicked, this, choose);
  connect(recent_, &QListWidget::itemActivated, this, choose);
  recent_panel_ = make_panel(column({make_label(tr("Recent projects"), "heading"), recent_}));

  auto* logo = new QLabel;
  logo->setPixmap(icon("isogloss").pixmap(QSize(64, 64), devicePixelRatioF()));
  QBoxLayout* heading = row({logo,
                             column({make_label("Isogloss", "hero"),
                                     make_label(tr("Hear where accents differ, and how sure you can be."), "muted")},
                                    0),
                             Stretch{}},
                            16);
  QBoxLayout* offers =
      row({make_offer(tr("See how it works"),
                      tr("Six English accents in synthetic voices, made on this computer. No network is needed."),
                      row({Growing{demo}, Growing{tour}})),
           make_offer(tr("Start with your own audio"),
                      tr("Choose a folder of recordings, or drop files, folders and a table of labels on this window."),
                      row({add})),
           make_offer(tr("Go on with your work"),
                      tr("A project is one file. Every edit is saved the moment you make it."), row({open}))},
          14);
  setLayout(row({Stretch{}, column({Stretch{}, heading, offers, recent_panel_, Stretch{}}, 26), Stretch{}}));
}

void StartPage::showEvent(QShowEvent* /*event*/) {
  recent_->clear();
  for (const Path& project : recent_projects()) {
    auto* item = new QListWidgetItem(icon("corpus", &Colours::muted),
                                     path_text(project.stem()) + "   –   " + path_text(project.parent_path()), recent_);
    item->setData(Qt::UserRole, path_text(project));
  }
  recent_panel_->setVisible(recent_->count() > 0);
}

}  // namespace isogloss::ui
