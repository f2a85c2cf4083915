#include "ui/pages/words/words_page.h"

#include <QStackedWidget>
#include <QTabBar>

#include "ui/pages/words/hits_tab.h"
#include "ui/pages/words/passage_panel.h"
#include "ui/pages/words/ranking_tab.h"
#include "ui/pages/words/vowels_tab.h"
#include "ui/session/choosers.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

WordsPage::WordsPage(Session& session) {
  auto* listener = new ListenerChooser(session);
  auto* hits = new HitsTab(session, listener);
  auto* ranking = new RankingTab(session, listener);
  auto* vowels = new VowelsTab(session);
  auto* views = new QStackedWidget;
  for (QWidget* view : std::initializer_list<QWidget*>{hits, ranking, vowels}) views->addWidget(view);
  auto* tabs = new QTabBar;
  tabs->setObjectName("words-tabs");
  tabs->setAccessibleName(tr("Views of the words"));
  tabs->setDrawBase(false);
  tabs->setUsesScrollButtons(false);
  for (const QString& title : {tr("Every mouth"), tr("Telling words"), tr("Vowels")}) tabs->addTab(title);
  connect(tabs, &QTabBar::currentChanged, views, &QStackedWidget::setCurrentIndex);

  QFrame* passage = make_card(column({Growing{new PassagePanel(session, listener)},
                                      row({make_label(tr("Listen with"), "muted"), Growing{listener}})}));
  set_width(passage, 280);
  QBoxLayout* heading =
      row({tabs, Stretch{}, make_label(tr("Classes of"), "muted"), make_field_chooser(session, "words-field")});
  set_page_layout(this, row({passage, Growing{column({heading, Growing{views}}, 10)}}, 12));
  setFocusProxy(tabs);

  const auto show_text = [tabs, hits](const QString& tier, const QString& text) {
    tabs->setCurrentIndex(0);
    hits->show_text(tier, text);
    hits->setFocus();
  };
  connect(hits, &HitsTab::training_wanted, this, &WordsPage::training_wanted);
  connect(ranking, &RankingTab::text_wanted, this, show_text);
  connect(vowels, &VowelsTab::text_wanted, this, show_text);
  connect(&session, &Session::word_wanted, this, [&session, tabs, hits](RecordingId recording, TimeSpan span) {
    tabs->setCurrentIndex(0);
    emit session.page_wanted(Page::Words);
    hits->search(recording, span);
  });
}

}  // namespace isogloss::ui
