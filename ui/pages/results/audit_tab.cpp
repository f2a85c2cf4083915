#include "ui/pages/results/audit_tab.h"

#include <array>

#include "core/jobs/audit.h"
#include "ui/base/qt_text.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

AuditTab::AuditTab(Session& session)
    : session_(&session),
      summary_(make_paragraph()),
      start_(make_button({}, "start-audit", {}, true)),
      list_(make_scrollable(new QWidget)) {
  summary_->setObjectName("audit-summary");
  start_->setToolTip(tr("Holding a source out trains the model again, which can take twice as long as the run did."));
  list_->setObjectName("findings");
  list_->setAccessibleName(tr("Findings"));
  list_->setFocusPolicy(Qt::TabFocus);
  setLayout(column({row({Growing{summary_}, start_}, 10), Growing{make_card(column({list_}), 6)}}, 10));
  connect(start_, &QPushButton::clicked, this, &AuditTab::start);
  connect(&session, &Session::run_selected, this, &AuditTab::show_findings);
  connect(&session.document(), &Document::runs_changed, this, &AuditTab::show_findings);
  connect(&session.learner(), &JobRunner::running_changed, this, [this](bool is_running) {
    if (!is_running) auditing_.reset();
    show_summary();
  });
}

void AuditTab::showEvent(QShowEvent* /*event*/) { show_findings(); }

void AuditTab::start() {
  auditing_ = session_->run()->id;
  session_->learner().start(tr("The audit failed."), [this, path = session_->document().project().path(),
                                                      id = *auditing_](const Monitor& monitor) {
    Project project = Project::open(path);
    audit_run(project, {.run = id}, monitor);
    return [this, id](const QStringList&) {
      session_->document().reload_runs();
      emit session_->announced(tr("The audit of run %1 has finished.").arg(number(id)));
    };
  });
}

void AuditTab::show_summary() {
  const Run* run = session_->run();
  if (run == nullptr) return;
  start_->setText(run->audited ? tr("Audit again") : tr("Audit this run"));
  start_->setEnabled(!session_->learner().is_running());
  const QString warning = qt(audit_warning(*run));
  QStringList sentences;
  if (!warning.isEmpty()) {
    sentences << warning;
  } else if (run->findings.empty()) {
    sentences << tr(
        "This run has not been checked. Could its score come from the room, the equipment or another field?");
  } else {
    sentences << (run->audited ? tr("The audit found nothing suspicious. It cannot rule out what it does not measure.")
                               : tr("The quick checks found nothing suspicious."));
  }
  if (auditing_ == run->id) {
    sentences << tr("The audit is under way: its progress and Cancel are at the foot of the window.");
  } else if (!run->audited) {
    sentences << tr(
        "The audit also holds whole sources out, and looks for duplicates and for one voice under two names.");
  }
  summary_->setText(sentences.join(' '));
  set_role(summary_, warning.isEmpty() && !run->findings.empty() ? "good" : "warning");
}

void AuditTab::show_findings() {
  if (!isVisible() || session_->run() == nullptr) return;
  show_summary();
  std::vector<Finding> findings = session_->run()->findings;
  std::ranges::stable_sort(findings, {},
                           [](const Finding& finding) { return finding.standing != Standing::Suspicious; });
  QBoxLayout* rows = column({}, 0);
  for (const Finding& finding : findings) rows->addWidget(make_row(finding));
  rows->addStretch();
  list_->setWidget(findings.empty()
                       ? make_empty_state(tr("No findings yet"), tr("Press “Audit this run” to make the checks."))
                       : make_panel(rows));
}

QWidget* AuditTab::make_row(const Finding& finding) {
  const std::array standings{tr("Clear"), tr("Suspicious"), tr("Expected"), tr("Not checked")};
  const bool is_suspicious = finding.standing == Standing::Suspicious;
  QLabel* standing =
      make_label(standings.at(static_cast<std::size_t>(finding.standing)), is_suspicious ? "badge" : "muted");
  standing->setAlignment(Qt::AlignCenter);
  set_width(standing, 100);
  const QString title = qt(finding.name);
  QLabel* name = make_paragraph(title.left(1).toUpper() + title.mid(1), "heading");
  set_width(name, 170);
  QLabel* explanation = make_paragraph(qt(finding.explanation), is_suspicious ? nullptr : "muted");
  explanation->setObjectName("finding " + title);
  explanation->setTextInteractionFlags(Qt::TextSelectableByMouse);
  QBoxLayout* line = row({standing, name, Growing{explanation}}, 12);
  if (!finding.pairs.empty()) {
    QPushButton* listen = make_button(tr("Listen to the pairs"), "listen-to-pairs", "listen");
    connect(listen, &QPushButton::clicked, this, [this, finding] { listen_to(finding); });
    line->addWidget(listen, 0, Qt::AlignTop);
  }
  line->setAlignment(standing, Qt::AlignTop);
  for (QLabel* text : {name, explanation}) text->setAlignment(Qt::AlignTop);
  QWidget* panel = make_panel(line);
  line->setContentsMargins(6, 7, 10, 7);
  return panel;
}

void AuditTab::listen_to(const Finding& finding) {
  const std::vector<Recording>& all = session_->corpus().recordings;
  Playlist pairs{.title = tr("Audit: %1").arg(qt(finding.name)), .origin = Page::Results};
  for (const auto& [one, other] : finding.pairs) {
    for (const std::string& name : {one, other}) {
      const auto found = std::ranges::find(all, name, &Recording::name);
      if (found != all.end() && std::ranges::count(pairs.recordings, found->id) == 0)
        pairs.recordings.push_back(found->id);
    }
  }
  if (pairs.recordings.empty()) {
    emit session_->announced(tr("These recordings have been removed from the project."));
    return;
  }
  session_->select_recording(pairs.recordings.front());
  session_->set_playlist(std::move(pairs));
  emit session_->page_wanted(Page::Listen);
  session_->deck().play();
}

}  // namespace isogloss::ui
