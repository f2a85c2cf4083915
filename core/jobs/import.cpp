#include "core/jobs/import.h"

#include <algorithm>

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/jobs/known_layouts.h"
#include "core/jobs/label_files.h"
#include "core/jobs/regions.h"
#include "core/jobs/table_export.h"

namespace isogloss {
namespace {

constexpr const char* kNamesAuthor = "file names";

/// Takes back the transaction of a dry run.
struct DryRunOver : std::exception {};

template <class Item>
std::string list_some(const std::vector<Item>& items, const auto& describe) {
  constexpr std::size_t kShown = 5;
  std::vector<std::string> texts(items.size());
  for (std::size_t index = 0; index < std::min(kShown, items.size()); ++index) texts[index] = describe(items[index]);
  return list_in_words(texts, kShown);
}

JoinReport join_table(Project& project, const Corpus& corpus, const Table& table, const ImportRequest& request,
                      const Monitor& monitor) {
  monitor.report(phrase("Matching rows"), 0);
  return with_context(phrase("Cannot use the table {}", request.table->string()), [&] {
    TableJoin join(corpus, table, request.columns, request.options);
    join.apply(project, tidy_text(request.table->filename().string()), monitor);
    return join.report();
  });
}

JoinReport join_names(Project& project, const Corpus& corpus, const NameTable& names, const ImportRequest& request,
                      const Monitor& monitor) {
  return with_context(phrase("Cannot use the pattern {}", request.pattern), [&] {
    TableJoin join(corpus, names, request.table ? JoinColumns{} : request.columns, request.options);
    join.apply(project, kNamesAuthor, monitor);
    return join.report();
  });
}

/// What nobody asked for touches only recordings that are new.
Corpus load_added(const Project& project, const std::vector<RecordingId>& added) {
  Corpus corpus = load_corpus(project);
  std::erase_if(corpus.recordings,
                [&](const Recording& recording) { return !std::ranges::binary_search(added, recording.id); });
  return corpus;
}

JoinReport join_corpus_tables(Project& project, std::span<const Path> tables, const std::vector<RecordingId>& added,
                              const Monitor& monitor) {
  JoinReport fullest;
  for (const Path& path : tables) {
    const ImportRequest request{.table = path, .options = {.keeps_rows = false}};
    const Corpus corpus = load_added(project, added);
    std::optional<Table> table;
    std::optional<TableJoin> join;
    try {
      join.emplace(corpus, table.emplace(read_table_of(request)), request.columns, request.options);
    } catch (const Error& failure) {
      monitor.warn(phrase("No labels were taken from {}: {}", path.string(), failure.what()));
      continue;
    }
    join->apply(project, tidy_text(path.filename().string()), monitor);
    if (join->report().rows_matched > fullest.rows_matched) fullest = join->report();
  }
  if (tables.size() > 1) fullest.recordings_without_row.clear();
  return fullest;
}

void add_fields(Project& project, const ImportRequest& request, const std::optional<Table>& table,
                const FoundAudio& found, const std::vector<RecordingId>& added, ImportReport& report,
                const Monitor& monitor) {
  // The pattern comes first, so that a table of speakers can be joined by the speakers that it finds.
  if (!request.pattern.empty()) {
    const Corpus corpus = load_corpus(project);
    report.join = join_names(project, corpus, read_names(corpus, request.pattern), request, monitor);
    if (report.join.rows_matched == 0) throw Error(phrase("No recording's name fits the pattern {}.", request.pattern));
  }
  if (table) report.join = join_table(project, load_corpus(project), *table, request, monitor);
  const bool is_told = table || !request.pattern.empty();
  if (!added.empty()) {
    if (!is_told) report.join = join_corpus_tables(project, found.tables, added, monitor);
    const Corpus corpus = load_corpus(project);
    const bool wants_no_speaker = request.columns.roles.contains(FieldRole::Speaker) && !corpus.speaker_field;
    if (!wants_no_speaker) join_names(project, corpus, read_known_names(corpus, added), {}, monitor);
  }
  for (const auto& [role, name] : request.columns.roles) {
    if (!is_told && !name.empty()) set_field_role(project, role, load_corpus(project).field(name).id);
  }
}

void warn_of_audio(const AudioReport& report, const Monitor& monitor) {
  if (!report.silent.empty())
    monitor.warn(phrase("Silent, and so left out of training: {}.", list_in_words(report.silent)));
  if (!report.truncated.empty())
    monitor.warn(
        phrase("Truncated, so only the part that is there was imported: {}.", list_in_words(report.truncated)));
  if (report.copies.empty()) return;
  monitor.warn(phrase("The same audio has two names, and training keeps such duplicates on one side of a split: {}.",
                      list_some(report.copies, [](const auto& pair) { return pair.first + " = " + pair.second; })));
}

}  // namespace

Table read_table_of(const ImportRequest& request) {
  Table table = read_table(*request.table, request.encoding, request.sheet);
  undo_export_additions(table);
  return table;
}

std::string summarise(const ImportReport& report) {
  const JoinReport& join = report.join;
  const std::size_t rows = join.rows_matched + join.rows_unmatched;
  std::string text = report.added > 0 || rows == 0 ? phrase("Added {}. ", count_of(report.added, "recording")) : "";
  if (report.awaited > 0) text += phrase("Joined to rows that were waiting: {}. ", report.awaited);
  if (report.already_there > 0) text += phrase("Already in the project: {}. ", report.already_there);
  if (!report.skipped.empty()) text += phrase("Skipped {}. ", count_of(report.skipped.size(), "file"));
  if (report.regions > 0)
    text += phrase("Read {} from files beside the audio. ", count_of(report.regions, "annotation"));
  if (rows > 0) {
    text += phrase("Matched {} of {}{}. ", join.rows_matched, count_of(rows, "row"),
                   report.sheet.empty() ? "" : " in the sheet “" + report.sheet + "”");
  }
  if (join.rows_kept > 0) text += phrase("Kept {} without audio. ", count_of(join.rows_kept, "row"));
  if (!join.changed.empty()) text += phrase("Changed {}. ", count_of(join.changed.size(), "label"));
  if (!report.speaker_field.empty()) text += phrase("The speaker field is “{}”.", report.speaker_field);
  return tidy_text(text);
}

std::vector<std::string> join_warnings(const JoinReport& join) {
  const auto row = [](const LeftRow& item) {
    return phrase("row {} “{}”{}", item.number, item.reference, item.cause.empty() ? "" : " (" + item.cause + ")");
  };
  const auto change = [](const LabelChange& item) {
    return phrase("{} of {} (“{}”; the table has “{}”)", item.field, item.recording, item.before, item.after);
  };
  std::vector<std::string> warnings;
  if (join.rows_without_audio.size() > join.rows_kept) {
    warnings.push_back(phrase("No recording was found for {}, by the column “{}”: {}.",
                              count_of(join.rows_without_audio.size(), "row"), join.columns.file,
                              list_some(join.rows_without_audio, row)));
  }
  if (!join.ambiguous_rows.empty())
    warnings.push_back(phrase("Left out as ambiguous: {}.", list_some(join.ambiguous_rows, row)));
  if (!join.recordings_without_row.empty()) {
    warnings.push_back(phrase("There is no row for {}: {}.", count_of(join.recordings_without_row.size(), "recording"),
                              list_in_words(join.recordings_without_row, 5)));
  }
  if (!join.changed.empty())
    warnings.push_back(phrase("Labels that were replaced: {}.", list_some(join.changed, change)));
  if (!join.kept.empty())
    warnings.push_back(
        phrase("Labels set by hand were kept where the table differs: {}.", list_some(join.kept, change)));
  return warnings;
}

ImportReport import_into(Project& project, const ImportRequest& request, const Monitor& monitor) {
  // A faulty table or pattern should fail before the long wait for the audio.
  ImportReport report;
  std::optional<Table> table;
  if (request.table) {
    monitor.report(phrase("Reading the table"), 0);
    table = read_table_of(request);
    with_context(phrase("Cannot use the table {}", request.table->string()),
                 [&] { require_columns(*table, request.columns); });
    if (table->sheets.size() > 1) report.sheet = table->sheet;
  }
  if (!request.pattern.empty()) read_names({}, request.pattern);

  FoundAudio found = find_audio(request.paths, monitor);
  report.skipped = std::move(found.skipped);
  auto files =
      inspect_files(found.files, found.files.empty() ? Corpus{} : load_corpus(project, WithRemoved::Yes), monitor);
  try {
    project.write([&](SQLite::Database&) {
      const auto added = add_recordings(project, std::move(files), request.synthetic, report, monitor);
      report.regions = add_label_files(project, found.files, monitor);
      add_fields(project, request, table, found, added, report, monitor);
      apply_regions(project);
      const Corpus corpus = load_corpus(project);
      for (const auto& [id, name] : corpus.fields) {
        if (id == corpus.speaker_field) report.speaker_field = name;
      }
      if (report.join.labels_added + report.join.changed.size() > 0)
        report.similar_labels = find_similar_labels(corpus);
      monitor.check();
      if (request.dry_run) throw DryRunOver();
    });
  } catch (const DryRunOver&) {
    monitor.warn(phrase("This was a dry run, so nothing has changed."));
  }
  warn_of_audio(report, monitor);
  return report;
}

}  // namespace isogloss
