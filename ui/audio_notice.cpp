#include "ui/audio_notice.h"

#include <QApplication>

#include "core/base/text.h"
#include "ui/base/qt_text.h"
#include "ui/pages/corpus/importing.h"
#include "ui/style/file_dialogs.h"
#include "ui/style/text_table.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

bool has_fault(const AudioCheck& check, RecordingId id) {
  return std::ranges::count(check.missing, id, &Recording::id) + std::ranges::count(check.changed, id, &Recording::id) >
         0;
}

}  // namespace

AudioNotice::AudioNotice(Session& session)
    : session_(&session),
      text_(make_paragraph()),
      accept_(make_button(tr("Use the changed audio…"), "accept-changed-audio")) {
  setObjectName("audio-notice");
  text_->setObjectName("audio-notice-text");
  QPushButton* list = make_button(tr("List them"), "list-lost-audio");
  QPushButton* find = make_button(tr("Find moved audio…"), "find-audio", {}, true);
  auto* bar = new QFrame;
  bar->setLayout(row({Growing{text_}, list, accept_, find}));
  set_role(bar, "warning");
  setLayout(row({bar}));
  layout()->setContentsMargins(8, 6, 8, 6);
  hide();
  connect(list, &QPushButton::clicked, this, &AudioNotice::list_faults);
  connect(find, &QPushButton::clicked, this, &AudioNotice::ask_for_folder);
  connect(accept_, &QPushButton::clicked, this, &AudioNotice::accept_changes);
  connect(&session.document(), &Document::corpus_replaced, this, [this] {
    if (!faults_.is_well()) check();
  });
  // Files are moved and edited while the user is in another program.
  connect(qApp, &QGuiApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
    if (state == Qt::ApplicationActive && next_check_.hasExpired()) check();
  });
  check();
}

void AudioNotice::check() {
  // Ten seconds, and a minute more for each 10,000 recordings.
  next_check_.setRemainingTime(10'000 + 6 * std::ssize(session_->corpus().recordings));
  checker_.request([this, path = session_->document().project().path()](const std::stop_token& stop) {
    Project project = Project::open(path);
    return [this, found = check_audio(project, {.stop = stop})] { show_faults(found); };
  });
}

void AudioNotice::show_faults(const AudioCheck& found) {
  const Recording* selected = session_->recording();
  if (selected != nullptr && has_fault(faults_, selected->id) && !has_fault(found, selected->id)) {
    session_->deck().eject();
    session_->select_recording(selected->id);
  }
  faults_ = found;
  text_->setText(qt(summarise(faults_)) + tr(" The labels are safe."));
  accept_->setVisible(!faults_.changed.empty());
  setVisible(!faults_.is_well());
}

void AudioNotice::list_faults() {
  std::vector<QStringList> rows;
  const auto add = [&](const std::vector<Recording>& recordings, const QString& state) {
    for (const Recording& recording : recordings)
      rows.push_back({qt(recording.name), state, path_text(recording.path)});
  };
  add(faults_.changed, tr("changed"));
  add(faults_.missing, tr("missing"));
  show_table(this, tr("Missing and changed audio"), {tr("Recording"), tr("Audio"), tr("File")}, std::move(rows));
}

void AudioNotice::accept_changes() {
  std::vector<Path> files(faults_.changed.size());
  std::ranges::transform(faults_.changed, files.begin(), &Recording::path);
  confirm(this, tr("Use the changed audio of %1?").arg(qt(count_of(files.size(), "recording"))),
          tr("Labels and annotations stay, so check that their times still fit. Runs that heard the old audio are "
             "marked as out of date."),
          tr("Use it"), [this, files] { start_import(*session_, this, files); });
}

void AudioNotice::ask_for_folder() {
  const Path folder = choose_folder(window(), tr("Choose the folder that the audio is in now"));
  if (!folder.empty()) relink_from(folder);
}

void AudioNotice::relink_from(const Path& folder) {
  const Path path = session_->document().project().path();
  session_->importer().start(tr("The audio could not be looked for."), [this, path, folder](const Monitor& monitor) {
    Project project = Project::open(path);
    return [this, report = relink_audio(project, folder, monitor)](const QStringList&) {
      const QString found = tr("Found the audio of %1.").arg(qt(count_of(report.relinked, "recording")));
      emit session_->announced(report.relinked == 0 && report.left.is_well() ? tr("No audio is missing.") : found);
      if (!report.left.is_well()) show_message(this, found, qt(summarise(report.left)) + tr(" Try another folder."));
      check();
    };
  });
}

}  // namespace isogloss::ui
