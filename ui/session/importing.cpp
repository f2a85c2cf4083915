#include "ui/session/importing.h"

#include <QFileDialog>

#include "core/base/text.h"
#include "core/jobs/demo.h"
#include "ui/qt_text.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

bool is_table(const Path& path) {
  const std::string extension = fold_case(path.extension().string());
  return extension == ".csv" || extension == ".tsv" || extension == ".txt" || extension == ".xlsx";
}

std::vector<Path> one_or_none(const QString& chosen) {
  return chosen.isEmpty() ? std::vector<Path>{} : to_paths({chosen});
}

void report_import(Session& session, QWidget* parent, const ImportReport& report, const QStringList& warnings) {
  constexpr int kShownAtOnce = 6;
  QStringList problems = warnings;
  for (const auto& [path, reason] : report.skipped)
    problems << QObject::tr("Skipped %1: %2.").arg(path_text(path), qt(reason));
  emit session.announced(qt(summarise(report)));
  if (problems.empty()) return;
  show_message(parent, qt(summarise(report)), problems.mid(0, kShownAtOnce).join("\n\n"),
               problems.size() > kShownAtOnce ? problems.join('\n') : QString());
}

void queue_import(Session& session, QWidget* parent, const ImportRequest& request) {
  const Path path = session.document().project().path();
  session.importer().start(
      QObject::tr("The import failed."), [&session, parent, path, request](const Monitor& monitor) {
        Project project = Project::open(path);
        return [&session, parent, report = import_into(project, request, monitor)](const QStringList& warnings) {
          session.document().reload_corpus();
          report_import(session, parent, report, warnings);
        };
      });
}

}  // namespace

std::vector<Path> choose_audio_files(QWidget* parent) {
  return to_paths(QFileDialog::getOpenFileNames(parent, QObject::tr("Choose recordings")));
}

std::vector<Path> choose_audio_folder(QWidget* parent) {
  return one_or_none(QFileDialog::getExistingDirectory(parent, QObject::tr("Choose a folder of recordings")));
}

std::vector<Path> choose_table(QWidget* parent) {
  return one_or_none(QFileDialog::getOpenFileName(parent, QObject::tr("Choose a table"), {},
                                                  QObject::tr("Tables (*.csv *.tsv *.txt)")));
}

void start_import(Session& session, QWidget* parent, const std::vector<Path>& paths) {
  ImportRequest audio;
  std::ranges::remove_copy_if(paths, std::back_inserter(audio.paths), is_table);
  if (!audio.paths.empty()) queue_import(session, parent, audio);
  for (const Path& path : paths) {
    if (is_table(path)) queue_import(session, parent, {.table = path});
  }
  if (!paths.empty()) emit session.page_wanted(Page::Corpus);
}

void start_demo(Session& session) {
  const Path path = session.document().project().path();
  session.importer().start(QObject::tr("The demo could not be made."), [&session, path](const Monitor& monitor) {
    Project project = Project::open(path);
    make_demo(project, monitor);
    return [&session](const QStringList&) {
      session.document().reload_corpus();
      emit session.page_wanted(Page::Train);
    };
  });
}

}  // namespace isogloss::ui
