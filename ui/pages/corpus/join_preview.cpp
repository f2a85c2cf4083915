#include "ui/pages/corpus/join_preview.h"

#include <QObject>

#include "core/base/text.h"
#include "ui/base/qt_text.h"

namespace isogloss::ui {
namespace {

QString describe_match(const Recordings& recordings) {
  if (recordings.empty()) return "–";
  if (recordings.size() > 1) return qt(count_of(recordings.size(), "recording"));
  return recordings[0]->has_audio() ? qt(recordings[0]->name) : QObject::tr("audio to come");
}

QString describe_join(const JoinReport& report, bool is_table) {
  const std::size_t rows = report.rows_matched + report.rows_unmatched;
  QStringList parts{
      is_table ? QObject::tr("%1 of %2 matched to audio.").arg(report.rows_matched).arg(qt(count_of(rows, "row")))
               : QObject::tr("The pattern fits %1.").arg(qt(count_of(rows, "recording")))};
  if (report.rows_kept > 0) parts << QObject::tr("%1 will wait for audio.").arg(report.rows_kept);
  parts << QObject::tr("%1 will be added, and %2 changed.")
               .arg(qt(count_of(report.labels_added, "label")))
               .arg(report.changed.size());
  if (!report.kept.empty()) parts << QObject::tr("%1 set by hand will stay.").arg(report.kept.size());
  return parts.join(' ');
}

void show_join(JoinPreview& preview, const Table& table, const TableJoin& join, bool is_table) {
  constexpr std::size_t kShownRows = 200;
  const JoinReport& report = join.report();
  preview.columns = report.columns;
  preview.keeps_rows = join.keeps_rows();
  preview.has_effect = report.rows_matched + report.rows_kept > 0;
  preview.is_complete = preview.has_effect && report.rows_unmatched == report.rows_kept &&
                        report.recordings_without_row.empty() && report.changed.empty();
  preview.summary = describe_join(report, is_table);
  preview.hand_labels = report.kept.size();
  for (const bool is_joined : {true, false}) {
    for (std::size_t index = 0; index < table.rows.size() && preview.rows.size() < kShownRows; ++index) {
      if (join.recordings_of(index).empty() == is_joined) continue;
      preview.rows.push_back(QStringList{describe_match(join.recordings_of(index))} + qt_list(table.rows[index].cells));
    }
  }
  for (const LeftRow& left : report.rows_without_audio)
    preview.rows_without_audio.push_back({QString::number(left.number), qt(left.reference)});
  for (const LeftRow& left : report.ambiguous_rows)
    preview.ambiguous_rows.push_back({QString::number(left.number), qt(left.reference), qt(left.cause)});
  for (const std::string& name : report.recordings_without_row) preview.recordings_without_row.push_back({qt(name)});
  for (const auto& [changes, outcome] : {std::pair(&report.kept, QObject::tr("stays: set by hand")),
                                         std::pair(&report.changed, QObject::tr("changes"))}) {
    for (const LabelChange& change : *changes)
      preview.changes.push_back({qt(change.recording), qt(change.field), qt(change.before), qt(change.after), outcome});
  }
}

}  // namespace

JoinPreview JoinPreviewer::preview(const ImportRequest& request) {
  JoinPreview result;
  try {
    fill(result, request);
  } catch (const std::exception& failure) {
    result.problem = qt(describe_failure(failure));
  }
  return result;
}

void JoinPreviewer::fill(JoinPreview& preview, const ImportRequest& request) {
  if (!corpus_) corpus_ = load_corpus(Project::open(project_));
  if (!request.table) {
    const NameTable names = read_names(*corpus_, request.pattern);
    preview.headings = qt_list(names.table.columns);
    return show_join(preview, names.table, TableJoin(*corpus_, names, request.columns, request.options), false);
  }
  if (const std::pair wanted(request.encoding, request.sheet); std::exchange(encoding_and_sheet_, wanted) != wanted)
    table_.reset();
  if (!table_) table_ = read_table_of(request);
  preview.headings = qt_list(table_->columns);
  preview.sheets = qt_list(table_->sheets);
  preview.sheet = qt(table_->sheet);
  with_context("The table cannot be used", [&] {
    show_join(preview, *table_, TableJoin(*corpus_, *table_, request.columns, request.options), true);
  });
}

}  // namespace isogloss::ui
