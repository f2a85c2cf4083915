#include "ui/pages/results/results_page.h"

#include <QStackedWidget>
#include <QTabBar>

#include "core/jobs/audit.h"
#include "core/jobs/staleness.h"
#include "ui/base/qt_text.h"
#include "ui/pages/results/audit_tab.h"
#include "ui/pages/results/by_field_tab.h"
#include "ui/pages/results/compare_tab.h"
#include "ui/pages/results/confusions_tab.h"
#include "ui/plots/figure_format.h"
#include "ui/report/report.h"
#include "ui/session/choosers.h"
#include "ui/style/file_dialogs.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

constexpr int kAuditTab = 3;

}  // namespace

ResultsPage::ResultsPage(Session& session)
    : session_(&session),
      stale_(make_label(tr("Stale"), "badge")),
      exploratory_(make_label(tr("Exploratory"), "badge")),
      on_map_(make_button(tr("On the map"), "results-on-map", "map")),
      content_(new QStackedWidget),
      tabs_(new QTabBar),
      flag_text_(make_paragraph({}, "warning")),
      flag_(make_flag()) {
  stale_->setObjectName("stale");
  stale_->setToolTip(tr("Labels, speakers or regions have changed since this run. It shows them as they were."));
  exploratory_->setObjectName("exploratory");
  exploratory_->setToolTip(
      tr("The regions were redrawn after scores had been seen, so these scores are no test of them."));
  connect(on_map_, &QPushButton::clicked, &session, &Session::results_wanted_on_map);
  auto* views = new QStackedWidget;
  views->addWidget(new ConfusionsTab(session));
  views->addWidget(new ByFieldTab(session));
  views->addWidget(new CompareTab(session));
  views->addWidget(new AuditTab(session));
  QPushButton* go_train = make_button(tr("Go to Train"), "go-train", {}, true);
  connect(go_train, &QPushButton::clicked, this, [this] { emit session_->page_wanted(Page::Train); });
  content_->addWidget(make_empty_state(
      tr("No results yet"),
      tr("Train a model to see which accents it tells apart, and to hear the speakers that it confuses."), go_train));
  content_->addWidget(make_panel(column({make_heading(), make_tab_row(views), Growing{views}}, 8)));
  set_page_layout(this, column({content_}));
  setFocusProxy(views->widget(0));

  connect(&session, &Session::run_selected, this, &ResultsPage::refresh);
  connect(&session.document(), &Document::runs_changed, this, &ResultsPage::refresh);
  connect(&session.document(), &Document::labels_changed, this, &ResultsPage::refresh);
  connect(&reporter_, &JobRunner::failed, this,
          [this](const QString& title, const QString& message) { show_message(this, title, message); });
  refresh();
}

QLayout* ResultsPage::make_tab_row(QStackedWidget* views) {
  tabs_->setObjectName("results-tabs");
  tabs_->setDrawBase(false);
  tabs_->setUsesScrollButtons(false);
  for (const QString& title : {tr("Confusions"), tr("By field"), tr("Compare"), tr("Audit")}) tabs_->addTab(title);
  connect(tabs_, &QTabBar::currentChanged, views, &QStackedWidget::setCurrentIndex);
  connect(tabs_, &QTabBar::currentChanged, this, &ResultsPage::refresh);
  QBoxLayout* line = row({tabs_, Growing{flag_, 100}, Stretch{}}, 12);
  line->setAlignment(tabs_, Qt::AlignVCenter);
  return line;
}

QLayout* ResultsPage::make_heading() {
  QPushButton* report = make_button(tr("Report…"), "report", "export");
  connect(report, &QPushButton::clicked, this, [this] {
    save_file_as(this, tr("Run %1").arg(number(session_->run()->id)), tr("PDF (*.pdf);;Web page (*.html)"),
                 [this, run = *session_->run()](const Path& file) { save_report(run, file); });
  });
  QPushButton* remove = make_button(tr("Delete…"), "delete-run");
  connect(remove, &QPushButton::clicked, this, [this] {
    const RunId id = session_->run()->id;
    confirm(this, tr("Delete run %1?").arg(number(id)),
            tr("Its scores, weights and open suggestions go for good. Labels stay."), tr("Delete"),
            [this, id] { session_->document().delete_run(id); });
  });
  QBoxLayout* heading = row({make_label(tr("Results"), "title"), make_run_chooser(*session_, "results-run"), stale_,
                             exploratory_, Stretch{}, on_map_, report, remove},
                            12);
  for (QLabel* badge : {stale_, exploratory_}) heading->setAlignment(badge, Qt::AlignVCenter);
  return heading;
}

QWidget* ResultsPage::make_flag() {
  flag_text_->setObjectName("suspicion");
  QPushButton* why = make_button(tr("See why"), "see-audit");
  connect(why, &QPushButton::clicked, this, [this] { tabs_->setCurrentIndex(kAuditTab); });
  return make_panel(row({Growing{flag_text_}, why}, 10));
}

void ResultsPage::save_report(const Run& run, const Path& file) {
  const QString failure = tr("The report could not be saved.");
  const auto write = [this, file](const Report& report, const Monitor&) {
    report.write();
    return [this, file](const QStringList&) { emit session_->announced(tr("Saved %1.").arg(path_text(file))); };
  };
  emit session_->announced(tr("Writing the report…"));
  reporter_.start(failure, [=, this, path = session_->document().project().path()](const Monitor&) {
    return [=, this, report = Report(Project::open(path), run, file)](const QStringList&) {
      if (session_->document().attempt([&] { report.draw_figures(session_->document().project()); }))
        reporter_.start(failure, std::bind_front(write, report));
    };
  });
}

void ResultsPage::showEvent(QShowEvent* /*event*/) { refresh(); }

void ResultsPage::refresh() {
  const Run* run = session_->run();
  content_->setCurrentIndex(run == nullptr ? 0 : 1);
  flag_text_->setText(run == nullptr ? QString() : qt(audit_warning(*run)));
  flag_->setVisible(!flag_text_->text().isEmpty() && tabs_->currentIndex() != kAuditTab);
  exploratory_->setVisible(run != nullptr && run->exploratory);
  setProperty(kExploratoryProperty, run != nullptr && run->exploratory);
  const Corpus& corpus = session_->corpus();
  on_map_->setVisible(corpus.place_field || corpus.state_field || corpus.country_field || corpus.latitude_field);
  if (isVisible() && run != nullptr)
    stale_->setVisible(is_stale(session_->corpus(), session_->document().annotations().tiers(), *run));
}

}  // namespace isogloss::ui
