#include "core/jobs/table_join.h"

#include <algorithm>
#include <unordered_set>

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/jobs/audio_files.h"
#include "core/jobs/known_layouts.h"
#include "core/project/corpus_store.h"

namespace isogloss {
namespace {

std::optional<std::size_t> named_column(const Table& table, const std::string& name) {
  if (name.empty()) return std::nullopt;
  if (const auto column = table.find_column(name)) return column;
  throw Error(phrase("it has no column “{}”. It has {}.", name, list_in_words(table.columns, 30)));
}

FileColumn matches_of(const NameTable& names) {
  FileColumn file;
  file.matches.reserve(names.recordings.size());
  for (const Recording* recording : names.recordings) file.matches.push_back({.recordings = {recording}});
  return file;
}

/// Null if the recording has none.
const Label* label_in(const Recording& recording, std::optional<FieldId> field) {
  const auto found = field ? recording.labels.find(*field) : recording.labels.end();
  return found == recording.labels.end() ? nullptr : &found->second;
}

}  // namespace

void require_columns(const Table& table, const JoinColumns& columns) {
  named_column(table, columns.file);
  for (const auto& [role, heading] : columns.roles) named_column(table, heading);
}

TableJoin::TableJoin(const Corpus& corpus, const Table& table, const JoinColumns& columns, const JoinOptions& options)
    : TableJoin(corpus, table, match_rows(table, corpus, named_column(table, columns.file)), columns, options) {}

TableJoin::TableJoin(const Corpus& corpus, const NameTable& names, const JoinColumns& columns,
                     const JoinOptions& options)
    : TableJoin(corpus, names.table, matches_of(names), columns, options) {}

TableJoin::TableJoin(const Corpus& corpus, const Table& table, FileColumn file, const JoinColumns& columns,
                     const JoinOptions& options)
    : corpus_(&corpus),
      table_(&table),
      file_(std::move(file)),
      keeps_rows_(options.keeps_rows.value_or(std::ranges::none_of(corpus.recordings, &Recording::has_audio))),
      replaces_hand_labels_(options.replaces_hand_labels),
      fields_(table.columns.size()),
      doubts_(table.rows.size()) {
  for (std::size_t column = 0; column < fields_.size(); ++column) {
    if (const Field* field = corpus.find_field(table.columns[column])) fields_[column] = field->id;
  }
  choose_roles(columns);
  fields_.push_back(corpus.speaker_field);
  if (keeps_rows_) await_audio();
  leave_out_disagreements();
  count_rows();
}

void TableJoin::choose_roles(const JoinColumns& columns) {
  const auto is_given = [&](std::size_t column) {
    return std::ranges::any_of(roles_, [&](const auto& role) { return role.second == column; });
  };
  for (const auto& [role, heading] : columns.roles) {
    const auto column = named_column(*table_, heading);
    if (!column) continue;
    if (is_given(*column)) throw Error(phrase("the column “{}” is named for two purposes.", heading));
    roles_[role] = *column;
  }
  // A field that was chosen before keeps its role, unless another is named.
  for (const FieldRole role : kFieldRoles) {
    if (!corpus_->field_for(role) || columns.roles.contains(role)) continue;
    const auto column =
        static_cast<std::size_t>(std::ranges::find(fields_, corpus_->field_for(role)) - fields_.begin());
    if (column < fields_.size() && !is_given(column)) roles_[role] = column;
  }
  for (const auto& [role, column] : detect_roles(*table_, file_)) {
    if (roles_.contains(role) || columns.roles.contains(role) || is_given(column)) continue;
    if (!corpus_->field_for(role)) {
      roles_[role] = column;
    } else if (role == FieldRole::Speaker) {
      spare_speakers_ = column;
    }
  }
  report_.columns.file = table_->columns[file_.column];
  for (const auto& [role, column] : roles_) report_.columns.roles[role] = table_->columns[column];
}

void TableJoin::await_audio() {
  std::unordered_map<std::string, const Recording*> by_key;
  for (std::size_t row = 0; row < table_->rows.size(); ++row) {
    RowMatch& match = file_.matches[row];
    const std::string& reference = table_->rows[row].cells[file_.column];
    if (!match.recordings.empty() || !match.rivals.empty() || reference.empty()) continue;
    const Recording*& recording = by_key[RecordingIndex::awaited_key(reference)];
    if (recording == nullptr)
      recording = &awaited_.emplace_back(Recording{.name = reference, .awaited_file = reference});
    match.recordings = {recording};
  }
}

std::string TableJoin::disagreement(std::span<const std::size_t> rows) const {
  for (std::size_t column = 0; column < table_->columns.size(); ++column) {
    const TableRow* first = nullptr;
    for (const std::size_t index : rows) {
      const TableRow& row = table_->rows[index];
      if (column == file_.column || row.cells[column].empty()) continue;
      if (first == nullptr) first = &row;
      if (first->cells[column] == row.cells[column]) continue;
      return phrase("rows {} and {} name the same recording, but one has “{}” for {} and the other “{}”", first->number,
                    row.number, first->cells[column], table_->columns[column], row.cells[column]);
    }
  }
  return {};
}

void TableJoin::leave_out_disagreements() {
  std::unordered_map<const Recording*, std::vector<std::size_t>> rows_of;
  for (std::size_t row = 0; row < table_->rows.size(); ++row) {
    const RowMatch& match = file_.matches[row];
    for (const Recording* recording : match.recordings) rows_of[recording].push_back(row);
    if (match.rivals.empty()) continue;
    doubts_[row] = phrase("it fits both {} and {}, so it needs its folder or extension", match.rivals[0]->path.string(),
                          match.rivals[1]->path.string());
  }
  for (auto& [recording, rows] : rows_of) {
    if (rows.size() < 2) continue;
    const auto missing = std::ranges::stable_partition(
        rows, [&](std::size_t row) { return !is_marked_missing(*table_, table_->rows[row]); });
    for (const std::size_t row : missing) file_.matches[row].recordings.clear();
    rows.erase(missing.begin(), missing.end());
    const std::string cause = disagreement(rows);
    if (cause.empty()) continue;
    for (const std::size_t row : rows) {
      std::erase(file_.matches[row].recordings, recording);
      doubts_[row] = cause;
    }
  }
}

void TableJoin::count_rows() {
  std::unordered_set<const Recording*> joined;
  for (std::size_t index = 0; index < table_->rows.size(); ++index) {
    const TableRow& row = table_->rows[index];
    const Recordings& recordings = recordings_of(index);
    const bool has_audio = std::ranges::any_of(recordings, &Recording::has_audio);
    ++(has_audio ? report_.rows_matched : report_.rows_unmatched);
    if (!has_audio && !recordings.empty()) ++report_.rows_kept;
    if (!has_audio || !doubts_[index].empty()) {
      (doubts_[index].empty() ? report_.rows_without_audio : report_.ambiguous_rows)
          .push_back({row.number, row.cells[file_.column], doubts_[index]});
    }
    for (const Recording* recording : recordings) {
      joined.insert(recording);
      compare_labels(row, *recording);
    }
  }
  for (const Recording& recording : corpus_->recordings) {
    if (recording.has_audio() && !joined.contains(&recording)) report_.recordings_without_row.push_back(recording.name);
  }
  for (Recording& recording : awaited_) recording.removed = !joined.contains(&recording);
}

bool TableJoin::becomes_field(std::size_t column) const {
  return column != file_.column || std::ranges::any_of(roles_, [&](const auto& role) { return role.second == column; });
}

bool TableJoin::protects(const Label& label) const {
  return label.source == LabelSource::Person && !replaces_hand_labels_;
}

void TableJoin::for_each_label(const TableRow& row, const Recording& recording,
                               const std::function<void(std::size_t, const std::string&, const Label*)>& visit) const {
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    if (!row.cells[column].empty() && becomes_field(column))
      visit(column, row.cells[column], label_in(recording, fields_[column]));
  }
  if (spare_speakers_ && !row.cells[*spare_speakers_].empty() && label_in(recording, fields_.back()) == nullptr)
    visit(row.cells.size(), row.cells[*spare_speakers_], nullptr);
}

void TableJoin::compare_labels(const TableRow& row, const Recording& recording) {
  for_each_label(row, recording, [&](std::size_t column, const std::string& value, const Label* old) {
    if (old == nullptr) {
      ++report_.labels_added;
    } else if (old->value != value) {
      (protects(*old) ? report_.kept : report_.changed)
          .push_back({recording.name, table_->columns[column], old->value, value});
    }
  });
}

void TableJoin::save_awaited(Project& project) {
  if (awaited_.empty()) return;
  const Corpus all = load_corpus(project, WithRemoved::Yes);
  NameGiver names;
  std::unordered_map<std::string, const Recording*> removed;
  for (const Recording& recording : all.recordings) {
    names.reserve(recording.name);
    if (!recording.has_audio()) removed[RecordingIndex::awaited_key(recording.awaited_file)] = &recording;
  }
  std::vector<Recording> saved;
  for (const Recording& recording : awaited_) {
    if (recording.removed) continue;
    const Recording* old = removed[RecordingIndex::awaited_key(recording.awaited_file)];
    std::string file = recording.awaited_file;
    std::ranges::replace(file, '\\', '/');
    saved.push_back(old != nullptr ? *old
                                   : Recording{.name = names.name(file), .awaited_file = recording.awaited_file});
    saved.back().removed = false;
  }
  save_recordings(project, saved);
  auto next = saved.begin();
  for (Recording& recording : awaited_) {
    if (!recording.removed) recording = std::move(*next++);
  }
}

void TableJoin::save_fields(Project& project) {
  for (std::size_t column = 0; column < table_->columns.size(); ++column) {
    if (!fields_[column] && becomes_field(column)) fields_[column] = add_field(project, table_->columns[column]);
  }
  for (const auto& [role, column] : roles_) {
    for (const FieldRole old : kFieldRoles) {
      if (corpus_->field_for(old) == fields_[column]) set_field_role(project, old, std::nullopt);
    }
  }
  for (const auto& [role, column] : roles_) set_field_role(project, role, fields_[column]);
}

void TableJoin::apply(Project& project, const std::string& author, const Monitor& monitor) {
  if (report_.rows_matched + report_.rows_kept == 0) return;
  const Signature signature = Signature::now(author);
  project.write([&](SQLite::Database&) {
    save_awaited(project);
    save_fields(project);
    std::vector<LabelEdit> edits;
    for (std::size_t row = 0; row < table_->rows.size(); ++row) {
      for (const Recording* recording : recordings_of(row)) {
        for_each_label(
            table_->rows[row], *recording, [&](std::size_t column, const std::string& value, const Label* old) {
              if (old != nullptr && (protects(*old) || (old->value == value && old->source != LabelSource::Model)))
                return;
              edits.push_back({recording->id, *fields_[column], Label{value, LabelSource::Table, signature}});
            });
      }
      if (edits.size() < 10'000) continue;
      monitor.report(phrase("Saving labels"), static_cast<double>(row) / static_cast<double>(table_->rows.size()));
      save_labels(project, std::exchange(edits, {}));
    }
    save_labels(project, edits);
  });
}

}  // namespace isogloss
