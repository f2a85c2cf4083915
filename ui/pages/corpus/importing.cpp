#include "ui/pages/corpus/importing.h"

#include "core/base/text.h"
#include "core/formats/sheet_file.h"
#include "core/jobs/demo.h"
#include "core/jobs/label_files.h"
#include "core/jobs/table_export.h"
#include "ui/base/qt_text.h"
#include "ui/pages/corpus/import_dialog.h"
#include "ui/pages/corpus/merge_dialog.h"
#include "ui/pages/listen/exchange_actions.h"
#include "ui/style/file_dialogs.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

bool is_table(const Path& path) {
  static const std::set<std::string> extensions{".csv", ".ods", ".tab", ".tsv", ".txt", ".xls", ".xlsm", ".xlsx"};
  return extensions.contains(fold_case(path.extension().string()));
}

std::vector<Path> one_or_none(const Path& chosen) { return chosen.empty() ? std::vector<Path>{} : std::vector{chosen}; }

void report_import(Session& session, QWidget* parent, const ImportReport& report, const QStringList& warnings) {
  QStringList problems = warnings;
  for (const auto& [path, reason] : report.skipped)
    problems << QObject::tr("Skipped %1: %2.").arg(path_text(path), qt(reason));
  report_outcome(session, parent, summarise(report), problems);
}

void run_import(Session& session, QWidget* parent, const ImportRequest& request, bool was_previewed) {
  const Path path = session.document().project().path();
  session.importer().start(QObject::tr("The import failed."), [=, &session](const Monitor& monitor) {
    Project project = Project::open(path);
    const ImportReport report = import_into(project, request, monitor);
    for (const std::string& warning : join_warnings(was_previewed ? JoinReport{} : report.join)) monitor.warn(warning);
    return [=, &session](const QStringList& warnings) {
      session.catch_up([=, &session] {
        if (!report.similar_labels.empty()) offer_merging(session, parent, report.similar_labels);
        report_import(session, parent, report, warnings);
      });
    };
  });
}

ImportDialog* preview_import(Session& session, QWidget* parent, const std::optional<Path>& table) {
  auto* dialog = new ImportDialog(session, table, parent);
  QObject::connect(dialog, &QDialog::accepted, &session,
                   [&session, parent, dialog] { run_import(session, parent, dialog->request(), true); });
  dialog->open();
  return dialog;
}

/// One after the other, each once the imports before it have ended.
void preview_tables(Session& session, QWidget* parent, const std::vector<Path>& tables) {
  if (tables.empty()) return;
  session.importer().start({}, [&session, parent, tables](const Monitor&) {
    return [&session, parent, tables](const QStringList&) {
      QObject::connect(
          preview_import(session, parent, tables.front()), &QDialog::finished, &session,
          [&session, parent, tables] { preview_tables(session, parent, {tables.begin() + 1, tables.end()}); },
          Qt::QueuedConnection);
    };
  });
}

}  // namespace

void report_outcome(Session& session, QWidget* parent, const std::string& summary, const QStringList& problems) {
  constexpr int kShownAtOnce = 6;
  emit session.announced(qt(summary));
  if (problems.empty()) return;
  show_message(parent, qt(summary), problems.mid(0, kShownAtOnce).join("\n\n"),
               problems.size() > kShownAtOnce ? problems.join('\n') : QString());
}

std::vector<Path> choose_audio_files(QWidget* parent) { return choose_files(parent, QObject::tr("Choose recordings")); }

std::vector<Path> choose_audio_folder(QWidget* parent) {
  return one_or_none(choose_folder(parent, QObject::tr("Choose a folder of recordings")));
}

std::vector<Path> choose_table(QWidget* parent) {
  return one_or_none(choose_file(parent, QObject::tr("Choose a table"),
                                 QObject::tr("Tables (*.csv *.tsv *.txt *.xlsx);;All files (*)")));
}

void queue_import(Session& session, QWidget* parent, const ImportRequest& request) {
  run_import(session, parent, request, false);
}

void start_import(Session& session, QWidget* parent, const std::vector<Path>& paths) {
  ImportRequest audio;
  std::vector<Path> tables;
  std::vector<Path> annotations;
  for (const Path& path : paths) {
    std::vector<Path>& other = is_table(path) ? tables : audio.paths;
    (holds_annotations(path) ? annotations : other).push_back(path);
  }
  if (!audio.paths.empty()) queue_import(session, parent, audio);
  if (!annotations.empty()) import_annotation_files(session, parent, annotations);
  preview_tables(session, parent, tables);
  if (!paths.empty()) emit session.page_wanted(Page::Corpus);
}

void import_names(Session& session, QWidget* parent) { preview_import(session, parent, std::nullopt); }

void export_table(Session& session, QWidget* parent, const std::optional<std::vector<RecordingId>>& only) {
  const Path project = session.document().project().path();
  const auto write = [&session, project, only](const Path& file) {
    session.importer().start(
        QObject::tr("The table could not be exported."), [&session, project, only, file](const Monitor& monitor) {
          monitor.report("Exporting the table", 0);
          const Sheet sheet = corpus_sheet(load_corpus(Project::open(project)), only);
          monitor.check();
          write_sheet(file, sheet);
          return [&session, file, rows = sheet.size() - 1](const QStringList&) {
            emit session.announced(QObject::tr("Wrote %1 to %2.").arg(qt(count_of(rows, "row")), path_text(file)));
          };
        });
  };
  save_file_as(parent, path_text(project.stem()), QObject::tr("Excel workbook (*.xlsx);;CSV (*.csv)"), write);
}

void start_demo(Session& session) {
  const Path path = session.document().project().path();
  session.importer().start(QObject::tr("The demo could not be made."), [&session, path](const Monitor& monitor) {
    Project project = Project::open(path);
    make_demo(project, monitor);
    return [&session](const QStringList&) { session.catch_up([&session] { emit session.page_wanted(Page::Train); }); };
  });
}

}  // namespace isogloss::ui
