#include "core/project/corpus_store.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/project/geography_store.h"
#include "core/project/sql.h"

namespace isogloss {
namespace {

/// In the order of LabelSource.
constexpr std::array<std::string_view, 4> kSourceNames{"person", "table", "model", "polygon"};

/// The relative path follows a project that moves with its audio; the absolute one, a project that moves alone.
Path locate_audio(const Project& project, const Path& relative, const Path& absolute) {
  if (absolute.empty()) return {};
  const Path beside = (project.path().parent_path() / relative).lexically_normal();
  std::error_code unreadable;
  return beside == absolute || std::filesystem::exists(beside, unreadable) ? beside : absolute;
}

void load_recordings(const Project& project, SQLite::Database& database, WithRemoved with_removed, Corpus& corpus) {
  Query query(database,
              "SELECT id, name, relative_path, absolute_path, content_hash, file_stamp, sample_rate, channels, "
              "duration_ticks, bandwidth_hz, silent, synthetic, removed, awaited_file, "
              "coalesce(nullif(sound_id, ''), content_hash), truncated, sketch FROM recording WHERE ? OR NOT removed "
              "ORDER BY id");
  for (query.with(with_removed); query.next_row();) {
    corpus.recordings.push_back({.id = query.get<RecordingId>(0),
                                 .name = query.get<std::string>(1),
                                 .path = locate_audio(project, query.get<Path>(2), query.get<Path>(3)),
                                 .awaited_file = query.get<std::string>(13),
                                 .content_hash = query.get<std::string>(4),
                                 .sound_id = query.get<std::string>(14),
                                 .file_stamp = query.get<std::string>(5),
                                 .audio = {.sample_rate = query.get<int>(6),
                                           .channels = query.get<int>(7),
                                           .duration = query.get<Ticks>(8),
                                           .bandwidth_hz = query.get<int>(9),
                                           .silent = query.get<bool>(10),
                                           .truncated = query.get<bool>(15),
                                           .sketch = query.get<std::string>(16)},
                                 .synthetic = query.get<bool>(11),
                                 .removed = query.get<bool>(12)});
  }
}

void load_fields(SQLite::Database& database, Corpus& corpus) {
  for (Query query(database, "SELECT id, name, role FROM field ORDER BY id"); query.next_row();) {
    corpus.fields.push_back({.id = query.get<FieldId>(0), .name = query.get<std::string>(1)});
    const auto* role = std::ranges::find(kFieldRoles, query.get<std::string>(2), role_name);
    if (role != kFieldRoles.end()) corpus.field_for(*role) = corpus.fields.back().id;
  }
}

/// From the first four columns.
Label label_of_row(Query& query) {
  const auto source = std::ranges::find(kSourceNames, query.get<std::string>(1)) - kSourceNames.begin();
  return {.value = query.get<std::string>(0),
          .source = static_cast<LabelSource>(source),
          .signature = {query.get<std::string>(2), std::chrono::sys_seconds(query.get<std::chrono::seconds>(3))}};
}

void load_labels(SQLite::Database& database, Corpus& corpus) {
  Recording* recording = nullptr;
  for (Query query(database, "SELECT value, source, author, unix_time, recording, field FROM label");
       query.next_row();) {
    const auto id = query.get<RecordingId>(4);
    if (recording == nullptr || recording->id != id) recording = corpus.find(id);
    if (recording != nullptr)
      recording->labels.emplace_hint(recording->labels.end(), query.get<FieldId>(5), label_of_row(query));
  }
}

std::string checked_field_name(SQLite::Database& database, const std::string& name, std::optional<FieldId> renamed) {
  std::string tidy = tidy_text(name);
  if (tidy.empty()) throw Error(phrase("A field needs a name."));
  Corpus corpus;
  load_fields(database, corpus);
  const Field* namesake = corpus.find_field(tidy);
  if (namesake != nullptr && namesake->id != renamed)
    throw Error(phrase("There is already a field “{}”.", namesake->name));
  return tidy;
}

}  // namespace

Corpus load_corpus(const Project& project, WithRemoved with_removed) {
  Corpus corpus;
  project.read([&](SQLite::Database& database) {
    load_recordings(project, database, with_removed, corpus);
    load_fields(database, corpus);
    load_labels(database, corpus);
  });
  return corpus;
}

void save_recordings(Project& project, std::span<Recording> recordings) {
  project.write([&](SQLite::Database& database) {
    Query save(
        database,
        "INSERT INTO recording VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, "
        "?15, ?16, ?17) "
        "ON CONFLICT (id) DO UPDATE SET (name, relative_path, absolute_path, content_hash, file_stamp, sample_rate, "
        "channels, duration_ticks, bandwidth_hz, silent, removed, awaited_file, sound_id, sketch, truncated) = "
        "(?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?13, ?14, ?15, ?16, ?17)");
    for (Recording& recording : recordings) {
      const AudioInfo& audio = recording.audio;
      save.with(recording.id, recording.name, recording.path.lexically_proximate(project.path().parent_path()),
                recording.path, recording.content_hash, recording.file_stamp, audio.sample_rate, audio.channels,
                audio.duration, audio.bandwidth_hz, audio.silent, recording.synthetic, recording.removed,
                recording.awaited_file, recording.sound_id, audio.sketch, audio.truncated)
          .run();
      if (recording.id == RecordingId{}) recording.id = RecordingId{database.getLastInsertRowid()};
    }
  });
}

void set_removed(Project& project, std::span<const RecordingId> recordings, bool removed) {
  project.write([&](SQLite::Database& database) {
    Query update(database, "UPDATE recording SET removed = ? WHERE id = ?");
    for (const RecordingId id : recordings) update.with(removed, id).run();
  });
}

FieldId add_field(Project& project, const std::string& name) {
  FieldId id{};
  project.write([&](SQLite::Database& database) {
    Query(database, "INSERT INTO field (name) VALUES (?)").with(checked_field_name(database, name, {})).run();
    id = FieldId{database.getLastInsertRowid()};
  });
  return id;
}

void rename_field(Project& project, FieldId field, const std::string& name) {
  project.write([&](SQLite::Database& database) {
    Query(database, "UPDATE field SET name = ? WHERE id = ?")
        .with(checked_field_name(database, name, field), field)
        .run();
  });
}

void set_field_role(Project& project, FieldRole role, std::optional<FieldId> field) {
  project.write([&](SQLite::Database& database) {
    const std::string name = role_name(role);
    Query taken(database, "SELECT name, role FROM field WHERE id = ? AND role != ?");
    if (taken.with(field, name).next_row()) {
      throw Error(phrase("The field “{}” already gives the {}.", taken.get<std::string>(0), taken.get<std::string>(1)));
    }
    Query(database, "UPDATE field SET role = NULL WHERE role = ?").with(name).run();
    Query(database, "UPDATE field SET role = ? WHERE id = ?").with(name, field).run();
  });
}

RemovedField remove_field(Project& project, FieldId field) {
  RemovedField removed;
  project.write([&](SQLite::Database& database) {
    Corpus corpus;
    load_fields(database, corpus);
    const auto found = std::ranges::find(corpus.fields, field, &Field::id);
    if (found == corpus.fields.end()) throw Error(phrase("That field is gone already."));
    removed.field = *found;
    if (Query(database, "SELECT 1 FROM run WHERE field = ?").with(field).next_row())
      throw Error(phrase("Runs have learnt “{}”. Delete them in Results first.", found->name));
    const FieldRegions regions = load_regions(project);
    if (regions.contains(field) && !regions.at(field).empty())
      throw Error(phrase("“{}” has regions. Delete them on the map first.", found->name));
    for (const FieldRole role : kFieldRoles) {
      if (corpus.field_for(role) == field) removed.role = role;
    }
    Query labels(database, "SELECT value, source, author, unix_time, recording FROM label WHERE field = ?");
    for (labels.with(field); labels.next_row();)
      removed.labels.push_back({labels.get<RecordingId>(4), field, label_of_row(labels)});
    Query(database, "DELETE FROM label WHERE field = ?").with(field).run();
    Query(database, "DELETE FROM map_regions WHERE field = ?").with(field).run();
    Query(database, "DELETE FROM field WHERE id = ?").with(field).run();
  });
  return removed;
}

void restore_field(Project& project, const RemovedField& removed) {
  project.write([&](SQLite::Database& database) {
    const auto& [id, name] = removed.field;
    Query(database, "INSERT INTO field (id, name) VALUES (?, ?)")
        .with(id, checked_field_name(database, name, {}))
        .run();
    if (removed.role) set_field_role(project, *removed.role, id);
    save_labels(project, removed.labels);
  });
}

std::vector<LabelEdit> stored_labels(const Project& project, std::span<const LabelEdit> places) {
  std::vector<LabelEdit> stored;
  stored.reserve(places.size());
  project.read([&](SQLite::Database& database) {
    Query query(database, "SELECT value, source, author, unix_time FROM label WHERE recording = ? AND field = ?");
    for (const auto& [recording, field, label] : places) {
      stored.push_back({recording, field,
                        query.with(recording, field).next_row() ? std::optional(label_of_row(query)) : std::nullopt});
    }
  });
  return stored;
}

void save_labels(Project& project, std::span<const LabelEdit> edits) {
  project.write([&](SQLite::Database& database) {
    Query put(database, "INSERT OR REPLACE INTO label VALUES (?, ?, ?, ?, ?, ?)");
    Query take(database, "DELETE FROM label WHERE recording = ? AND field = ?");
    for (const auto& [recording, field, label] : edits) {
      if (!label) {
        take.with(recording, field).run();
        continue;
      }
      const std::string source(kSourceNames.at(static_cast<std::size_t>(label->source)));
      const auto& [author, time] = label->signature;
      put.with(recording, field, label->value, source, author, time.time_since_epoch().count()).run();
    }
  });
}

}  // namespace isogloss
