#include "ui/pages/listen/exchange_actions.h"

#include <QMessageBox>
#include <QPushButton>

#include "core/jobs/export_annotations.h"
#include "core/jobs/label_files.h"
#include "ui/base/qt_text.h"
#include "ui/pages/corpus/importing.h"
#include "ui/style/file_dialogs.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

void add_found_tiers(Session& session, QWidget* parent, FoundTiers& found, const QStringList& warnings) {
  const std::string summary = summarise(found);
  Annotations& annotations = session.document().annotations();
  const std::size_t expected = annotations.tiers().size() + found.tiers.size();
  annotations.add_tiers(QObject::tr("importing annotations"), std::move(found.tiers));
  if (annotations.tiers().size() == expected)
    report_outcome(session, parent, summary, qt_list(describe_omissions(found)) + warnings);
}

void import_for_recording(Session& session, QWidget* parent, const Recording& recording,
                          const std::vector<Path>& files) {
  session.importer().start(QObject::tr("The annotations could not be imported."), [&session, parent, recording,
                                                                                   files](const Monitor& monitor) {
    const auto found = std::make_shared<FoundTiers>();
    for (const Path& file : files)
      std::ranges::move(read_annotation_file(file, recording, monitor), std::back_inserter(found->tiers));
    return
        [&session, parent, found](const QStringList& warnings) { add_found_tiers(session, parent, *found, warnings); };
  });
}

void offer_to_current_recording(Session& session, QWidget* parent, const Path& file) {
  const Recording recording = *session.recording();
  confirm(parent, QObject::tr("Add these annotations to “%1”?").arg(qt(recording.name)),
          QObject::tr("No one recording has the name of %1.").arg(path_text(file.filename())), QObject::tr("Add"),
          [&session, parent, recording, file] { import_for_recording(session, parent, recording, {file}); });
}

QFileDialog* make_exchange_dialog(QWidget* parent, const QString& title, const Path& folder) {
  QFileDialog* dialog = make_file_dialog(parent, title);
  dialog->setDirectory(path_text(folder));
  return dialog;
}

/// Asks where to write, with a filter for each format and encoding. A corpus needs a folder unless it is a table.
void ask_and_export(Session& session, QWidget* parent, const QString& title, const Path& suggestion,
                    std::optional<RecordingId> recording, const std::vector<std::string>& fields = {}) {
  QStringList filters;
  QStringList suffixes;
  std::vector<AnnotationExport> requests;
  for (const AnnotationFormat& format : annotation_formats()) {
    const bool is_one_file = recording || format.name == "csv";
    for (const QString& encoding : QStringList{QString()} + qt_list(format.encodings)) {
      filters << QString("%1%2 (*%3)")
                     .arg(qt(format.title), encoding.isEmpty() ? QString() : ", " + encoding, qt(format.extension));
      suffixes << (is_one_file ? qt(format.extension) : QString());
      requests.push_back({.recording = recording, .format = format.name, .encoding = encoding.toStdString()});
    }
  }
  QFileDialog* dialog = make_exchange_dialog(parent, title, suggestion.parent_path());
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setNameFilters(filters);
  dialog->selectFile(path_text(suggestion.filename()));
  const auto chosen = [dialog, filters] {
    return std::max<qsizetype>(0, filters.indexOf(dialog->selectedNameFilter()));
  };
  const auto follow_filter = [dialog, suffixes, chosen] { dialog->setDefaultSuffix(suffixes[chosen()]); };
  follow_filter();
  QObject::connect(dialog, &QFileDialog::filterSelected, dialog, follow_filter);
  QObject::connect(dialog, &QFileDialog::fileSelected, parent,
                   [&session, parent, requests, suffixes, chosen, fields](const QString& file) {
                     AnnotationExport request = requests[static_cast<std::size_t>(chosen())];
                     request.out = to_path(file);
                     // An extension that was typed wins over the filter.
                     const AnnotationFormat* typed = annotation_format_of(request.out);
                     if (typed != nullptr && qt(typed->extension) != suffixes[chosen()])
                       request = {.out = request.out, .recording = request.recording};
                     request.fields = fields;
                     const Path project = session.document().project().path();
                     session.importer().start(QObject::tr("The annotations could not be exported."),
                                              [&session, parent, project, request](const Monitor& monitor) {
                                                const std::string summary = summarise(isogloss::export_annotations(
                                                    Project::open(project), request, monitor));
                                                return [&session, parent, summary](const QStringList& warnings) {
                                                  report_outcome(session, parent, summary, warnings);
                                                };
                                              });
                   });
  dialog->open();
}

}  // namespace

void import_annotations(Session& session, QWidget* parent) {
  if (session.recording() == nullptr) return;
  const Recording recording = *session.recording();
  QStringList patterns;
  for (const AnnotationFormat& format : annotation_formats()) patterns << "*" + qt(format.extension);
  patterns.removeDuplicates();
  QFileDialog* dialog = make_exchange_dialog(parent, QObject::tr("Import annotations for “%1”").arg(qt(recording.name)),
                                             recording.path.parent_path());
  dialog->setFileMode(QFileDialog::ExistingFiles);
  dialog->setNameFilters(
      {QObject::tr("Praat, ELAN, Audacity or CSV (%1)").arg(patterns.join(' ')), QObject::tr("All files (*)")});
  QObject::connect(dialog, &QFileDialog::filesSelected, parent,
                   [&session, parent, recording](const QStringList& files) {
                     import_for_recording(session, parent, recording, to_paths(files));
                   });
  dialog->open();
}

void export_annotations(Session& session, QWidget* parent) {
  const Recording* recording = session.recording();
  if (recording == nullptr) return;
  const Path folder = (recording->has_audio() ? recording->path : session.document().project().path()).parent_path();
  ask_and_export(session, parent, QObject::tr("Export the annotations of “%1”").arg(qt(recording->name)),
                 folder / (recording->name + annotation_formats().front().extension), recording->id);
}

void import_corpus_annotations(Session& session, QWidget* parent) {
  QFileDialog* dialog = make_exchange_dialog(parent, QObject::tr("Import a folder of annotations"),
                                             session.document().project().path().parent_path());
  dialog->setFileMode(QFileDialog::Directory);
  QObject::connect(dialog, &QFileDialog::fileSelected, parent, [&session, parent](const QString& folder) {
    import_annotation_files(session, parent, {to_path(folder)});
  });
  dialog->open();
}

void export_corpus_annotations(Session& session, QWidget* parent) {
  const auto export_with = [&session, parent](const std::vector<std::string>& fields) {
    ask_and_export(session, parent, QObject::tr("Export all annotations to a new folder, or to one table"),
                   session.document().project().path().parent_path() / "Annotations", std::nullopt, fields);
  };
  const Field* field = session.field();
  const auto is_by_hand = [field](const Recording& recording) {
    return !recording.value(field->id).empty() && recording.label(field->id)->source == LabelSource::Person;
  };
  if (field == nullptr || std::ranges::none_of(session.corpus().recordings, is_by_hand)) return export_with({});
  QMessageBox* question =
      confirm(parent, QObject::tr("Put the labels of “%1” in the files too?").arg(qt(field->name)),
              QObject::tr("Each recording then gets a tier of that name, with one interval from its start to its end."),
              QObject::tr("Include them"), [export_with, name = field->name] { export_with({name}); });
  QObject::connect(question->addButton(QObject::tr("Only the tiers"), QMessageBox::NoRole), &QPushButton::clicked,
                   parent, [export_with] { export_with({}); });
}

void import_annotation_files(Session& session, QWidget* parent, const std::vector<Path>& paths) {
  if (paths.empty()) return;
  const Path project = session.document().project().path();
  session.importer().start(QObject::tr("The annotations could not be imported."), [&session, parent, project,
                                                                                   paths](const Monitor& monitor) {
    const auto found = std::make_shared<FoundTiers>(read_annotation_files(Project::open(project), paths, monitor));
    const bool is_lone_stray =
        paths.size() == 1 && found->unmatched.size() == 1 && found->unmatched[0].filename() == paths[0].filename();
    return [&session, parent, found, is_lone_stray](const QStringList& warnings) {
      if (is_lone_stray && session.recording() != nullptr)
        return offer_to_current_recording(session, parent, found->unmatched[0]);
      add_found_tiers(session, parent, *found, warnings);
    };
  });
}

}  // namespace isogloss::ui
