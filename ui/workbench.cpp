#include "ui/workbench.h"

#include <QStackedWidget>
#include <QStatusBar>

#include "ui/base/qt_text.h"
#include "ui/job_bar.h"
#include "ui/pages/corpus/corpus_page.h"
#include "ui/pages/listen/listen_page.h"
#include "ui/pages/map/map_page.h"
#include "ui/pages/predict/predict_page.h"
#include "ui/pages/results/results_page.h"
#include "ui/pages/sweeps/sweeps_page.h"
#include "ui/pages/teach/teach_page.h"
#include "ui/pages/train/train_page.h"
#include "ui/pages/words/words_page.h"
#include "ui/plots/figure_format.h"
#include "ui/style/shared_key.h"
#include "ui/style/theme.h"

namespace isogloss::ui {

Workbench::Workbench(OpenedProject opened)
    : session_(std::make_unique<Session>(std::move(opened))), pages_(new QStackedWidget) {
  QBoxLayout* buttons = column({}, 2);
  buttons->setContentsMargins(7, 10, 8, 10);
  QWidget* sidebar = make_panel(buttons);
  sidebar->setObjectName("sidebar");
  // Before the pages come, since Qt styles every widget anew whenever one around it gets a parent.
  setLayout(column({Growing{row({sidebar, Growing{pages_}}, 0)}, make_status_bar()}, 0));
  auto* words = new WordsPage(*session_);
  auto* train = new TrainPage(*session_);
  connect(words, &WordsPage::training_wanted, train, &TrainPage::hear_only);
  add_page(buttons, "corpus", tr("Corpus"), new CorpusPage(*session_));
  add_page(buttons, "listen", tr("Listen"), new ListenPage(*session_));
  add_page(buttons, "map", tr("Map"), new MapPage(*session_));
  add_page(buttons, "train", tr("Train"), train);
  add_page(buttons, "results", tr("Results"), new ResultsPage(*session_));
  add_page(buttons, "predict", tr("Predict"), new PredictPage(*session_));
  add_page(buttons, "sweeps", tr("Sweeps"), new SweepsPage(*session_));
  add_page(buttons, "words", tr("Words"), words);
  add_page(buttons, "teach", tr("Teach"), new TeachPage(*session_));
  buttons->addStretch();

  for (const Page sounding : {Page::Corpus, Page::Listen, Page::Words, Page::Map, Page::Results, Page::Predict}) {
    share_keys_with_buttons(pages_->widget(static_cast<int>(sounding)), tr("Play or stop"), {Qt::Key_Space},
                            [this] { session_->deck().toggle(); });
  }
  connect(session_.get(), &Session::page_wanted, this, &Workbench::show_page);
  report_failures();
  show_page(Page::Corpus);
}

Workbench::~Workbench() {
  // Jobs call into the pages, and the pages into the session, so they end in that order.
  session_->learner().stop_and_wait();
  session_->importer().stop_and_wait();
  delete pages_;
}

void Workbench::add_page(QBoxLayout* sidebar, const QString& icon_name, const QString& title, QWidget* widget) {
  const auto page = static_cast<Page>(pages_->addWidget(widget));
  widget->setWindowTitle(title);
  auto* button = new QToolButton;
  button->setObjectName("page-" + icon_name);
  button->setText(title);
  button->setIcon(icon(icon_name, &Colours::muted));
  button->setIconSize({24, 24});
  button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
  button->setSizePolicy(QSizePolicy::Minimum, QSizePolicy::Fixed);
  button->setCheckable(true);
  button->setFocusPolicy(Qt::NoFocus);
  QAction* action = make_action(this, title, {page_key(page)}, [this, page] { show_page(page); });
  action->setShortcutContext(Qt::WindowShortcut);
  button->setToolTip(action->toolTip());
  connect(button, &QToolButton::clicked, action, &QAction::trigger);
  page_buttons_.addButton(button, static_cast<int>(page));
  sidebar->addWidget(button);
}

QWidget* Workbench::make_status_bar() {
  auto* bar = new QStatusBar;
  bar->setSizeGripEnabled(false);
  follow_type(bar, [bar] { bar->setFixedHeight(bar->fontMetrics().height() + 12); });
  QLabel* place =
      make_label(tr("Every edit is saved to %1").arg(path_text(session_->document().project().path())), "muted");
  place->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  place->setIndent(6);
  bar->addWidget(place, 1);
  bar->addPermanentWidget(make_job_bar(session_->importer()));
  bar->addPermanentWidget(make_job_bar(session_->learner()));
  connect(session_.get(), &Session::announced, bar, [bar](const QString& text) { bar->showMessage(text, 10'000); });

  QLabel* synthetic = make_label(tr("Synthetic voices"), "badge");
  synthetic->setObjectName("synthetic");
  bar->addPermanentWidget(synthetic);
  const auto mark = [this, synthetic] {
    const bool is_synthetic = std::ranges::any_of(session_->corpus().recordings, &Recording::synthetic);
    synthetic->setVisible(is_synthetic);
    setProperty(kSyntheticProperty, is_synthetic);
  };
  mark();
  connect(&session_->document(), &Document::corpus_replaced, synthetic, mark);
  return bar;
}

void Workbench::report_failures() {
  const auto report = [this](const QString& title, const QString& message) { show_message(this, title, message); };
  connect(&session_->document(), &Document::failed, this, report);
  connect(&session_->importer(), &JobRunner::failed, this, report);
  connect(&session_->learner(), &JobRunner::failed, this, report);
  // Not a dialog: someone going through recordings with no sound output would get one at every key.
  connect(&session_->deck().player(), &Player::failed, session_.get(), &Session::announced);
}

Page Workbench::page() const { return static_cast<Page>(page_buttons_.checkedId()); }

QKeySequence Workbench::page_key(Page page) { return {QString("Ctrl+%1").arg(static_cast<int>(page) + 1)}; }

void Workbench::show_page(Page page) {
  page_button(page)->setChecked(true);
  pages_->setCurrentIndex(static_cast<int>(page));
  pages_->currentWidget()->setFocus();
  // The deck may hold audio from outside the project, which only Predict shows.
  if (const Recording* recording = session_->recording()) session_->select_recording(recording->id);
  emit page_shown(page);
}

}  // namespace isogloss::ui
