#include "ui/pages/teach/teach_page.h"

#include <QStackedWidget>
#include <QTabBar>

#include "ui/pages/teach/lesson_tab.h"
#include "ui/pages/teach/quiz_tab.h"
#include "ui/pages/teach/voice_tab.h"
#include "ui/session/choosers.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

constexpr int kLessonView = 2;
constexpr int kNoRunView = 3;
constexpr int kNoLabelsView = 4;

}  // namespace

TeachPage::TeachPage(Session& session)
    : session_(&session),
      tabs_(new QTabBar),
      runs_(make_run_chooser(session, "teach-run")),
      fields_(make_field_chooser(session, "teach-field")),
      views_(new QStackedWidget) {
  tabs_->setObjectName("teach-tabs");
  tabs_->setAccessibleName(tr("What to do with the class"));
  tabs_->setDrawBase(false);
  tabs_->setUsesScrollButtons(false);
  tabs_->setFocusPolicy(Qt::TabFocus);
  for (const QString& title : {tr("&Quiz"), tr("&Say something"), tr("Lesson: a lea&ky test")}) tabs_->addTab(title);
  fields_->setMinimumContentsLength(16);
  const auto way_to = [this](Page page, const QString& text, const char* name) {
    QPushButton* button = make_button(text, name, {}, true);
    connect(button, &QPushButton::clicked, this, [this, page] { emit session_->page_wanted(page); });
    return button;
  };
  views_->addWidget(new QuizTab(session));
  views_->addWidget(new VoiceTab(session));
  views_->addWidget(new LessonTab(session));
  views_->addWidget(make_empty_state(
      tr("Train a model first"), tr("The quiz and “Say something” need a model to compare with. The lesson does not."),
      way_to(Page::Train, tr("Go to Train"), "teach-go-train")));
  views_->addWidget(make_empty_state(
      tr("No labels yet"), tr("Label some recordings, or choose File → Open the demo, which needs no network."),
      way_to(Page::Corpus, tr("Go to Corpus"), "teach-go-corpus")));
  set_page_layout(
      this,
      column({row({make_label(tr("Teach"), "title"), tabs_, Stretch{}, runs_, fields_}, 16), Growing{views_}}, 10));

  connect(tabs_, &QTabBar::currentChanged, this, [this] {
    refresh();
    if (!tabs_->hasFocus()) setFocus();
  });
  connect(&session.document(), &Document::runs_changed, this, &TeachPage::refresh);
  connect(&session.document(), &Document::corpus_replaced, this, &TeachPage::refresh);
  refresh();
}

void TeachPage::refresh() {
  int view = tabs_->currentIndex();
  if (view != kLessonView && session_->run() == nullptr) view = kNoRunView;
  if (view >= kLessonView && session_->field() == nullptr) view = kNoLabelsView;
  views_->setCurrentIndex(view);
  runs_->setVisible(view < kLessonView);
  fields_->setVisible(view == kLessonView);
  setFocusProxy(views_->currentWidget());
}

}  // namespace isogloss::ui
