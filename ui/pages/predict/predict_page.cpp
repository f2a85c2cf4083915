#include "ui/pages/predict/predict_page.h"

#include <QStackedWidget>
#include <QTabWidget>

#include "core/base/text.h"
#include "ui/base/qt_text.h"
#include "ui/pages/predict/new_audio_tab.h"
#include "ui/pages/predict/prediction_job.h"
#include "ui/pages/predict/review_tabs.h"
#include "ui/session/choosers.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

PredictPage::PredictPage(Session& session)
    : session_(&session),
      suggest_(make_button({}, "suggest", {}, true)),
      tabs_(new QTabWidget),
      content_(new QStackedWidget) {
  tabs_->setObjectName("predict-tabs");
  tabs_->addTab(new SuggestionsTab(session), tr("Suggestions"));
  tabs_->addTab(new DisputesTab(session), tr("Disputed labels"));
  tabs_->addTab(new NewAudioTab(session), tr("New audio"));
  content_->addWidget(make_empty_state(
      tr("No model yet"),
      tr("Once you have trained one, it can suggest labels here, find slips, and listen to new audio.")));
  content_->addWidget(make_panel(column(
      {row({make_label(tr("Predict"), "title"), make_run_chooser(session, "predict-run"), Stretch{}, suggest_}, 12),
       Growing{tabs_}})));
  set_page_layout(this, column({content_}));
  setFocusProxy(tabs_->currentWidget());

  connect(tabs_, &QTabWidget::currentChanged, this, [this] {
    setFocusProxy(tabs_->currentWidget());
    setFocus();
  });
  connect(suggest_, &QPushButton::clicked, this, &PredictPage::suggest);
  connect(&session, &Session::run_selected, this, &PredictPage::refresh);
  connect(&session.document(), &Document::runs_changed, this, &PredictPage::refresh);
  connect(&session.document(), &Document::labels_changed, this, &PredictPage::refresh);
  connect(&session.learner(), &JobRunner::running_changed, this, &PredictPage::refresh);
  refresh();
}

void PredictPage::refresh() {
  const Run* run = session_->run();
  content_->setCurrentIndex(run == nullptr ? 0 : 1);
  if (run == nullptr) return;
  const auto unlabelled =
      static_cast<std::size_t>(std::ranges::count_if(session_->corpus().recordings, [&](const Recording& recording) {
        return recording.value(run->field).empty() && !recording.audio.silent;
      }));
  suggest_->setText(unlabelled == 0 ? tr("Every recording has a label")
                                    : tr("Suggest labels for %1").arg(qt(count_of(unlabelled, "recording"))));
  if (!run->gives_labels()) suggest_->setText(tr("This run's classes are not labels"));
  suggest_->setEnabled(unlabelled > 0 && run->gives_labels() && !session_->learner().is_running());
}

void PredictPage::suggest() {
  start_prediction(*session_, this, suggest_labels, [this](const Run&, const std::vector<Prediction>&) {
    tabs_->setCurrentIndex(0);
    emit session_->document().suggestions_changed();
    if (isVisible()) setFocus();
  });
}

}  // namespace isogloss::ui
