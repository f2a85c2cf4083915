#include "ui/pages/listen/file_keys.h"

#include "core/base/text.h"
#include "core/jobs/measure_intervals.h"
#include "ui/base/qt_text.h"
#include "ui/pages/listen/colleague_dialog.h"
#include "ui/pages/listen/exchange_actions.h"
#include "ui/style/file_dialogs.h"

namespace isogloss::ui {
namespace {

void export_measurements(Session& session, QWidget* parent, const Recording* only) {
  const QString name = only != nullptr ? qt(only->name) : path_text(session.document().project().path().stem());
  const auto recording = only != nullptr ? std::optional(only->id) : std::nullopt;
  save_file_as(parent, QObject::tr("%1 measurements.csv").arg(name), QObject::tr("Tables (*.csv)"),
               [&session, recording](const Path& file) {
                 session.importer().start(
                     QObject::tr("The measurements could not be saved."),
                     [&session, recording, file, path = session.document().project().path()](const Monitor& monitor) {
                       write_file(file, measure_intervals(Project::open(path), recording, "", monitor));
                       return [&session, file](const QStringList& warnings) {
                         emit session.announced(QObject::tr("Saved %1. %2").arg(path_text(file), warnings.join(' ')));
                       };
                     });
               });
}

}  // namespace

void add_file_keys(const KeyMenu& keys, Session& session, Timeline& timeline) {
  constexpr auto kBoth = Qt::ControlModifier | Qt::ShiftModifier;
  keys.add(QObject::tr("Import annotations…"), {Qt::CTRL | Qt::Key_T}, [&] { import_annotations(session, &timeline); });
  keys.add(QObject::tr("Import annotations for all recordings…"), {QKeyCombination(kBoth, Qt::Key_T)},
           [&] { import_corpus_annotations(session, &timeline); });
  keys.add(QObject::tr("Export annotations…"), {Qt::CTRL | Qt::Key_E}, [&] { export_annotations(session, &timeline); });
  keys.add(QObject::tr("Export annotations of all recordings…"), {QKeyCombination(kBoth, Qt::Key_E)},
           [&] { export_corpus_annotations(session, &timeline); });
  keys.separate();
  keys.add(QObject::tr("Export measurements…"), {Qt::CTRL | Qt::Key_M}, [&] {
    if (session.recording() != nullptr) export_measurements(session, &timeline, session.recording());
  });
  keys.add(QObject::tr("Export measurements of all recordings…"), {QKeyCombination(kBoth, Qt::Key_M)},
           [&] { export_measurements(session, &timeline, nullptr); });
  keys.add(QObject::tr("Export the view as a figure…"), {QKeySequence::Print}, [&] {
    if (session.recording() == nullptr || !timeline.has_scene()) return;
    const QString name = qt(session.recording()->name);
    save_file_as(&timeline, name + ".pdf", QObject::tr("PDF (*.pdf);;SVG (*.svg);;PNG (*.png)"),
                 [&timeline, name](const Path& file) {
                   const FigureFormat format = figure_format(file);
                   if (format == FigureFormat::Csv) throw Error("For numbers, choose Export measurements.");
                   if (timeline.has_scene()) write_file(file, timeline.render_as(format, name).toStdString());
                 });
  });
  keys.separate();
  keys.add(QObject::tr("Compare with a colleague's labels…"), {Qt::CTRL | Qt::Key_K},
           [&] { compare_with_colleague(session, &timeline); });
}

}  // namespace isogloss::ui
