#include "core/project/suggestion_store.h"

#include <fmt/core.h>

#include "core/project/sql.h"

namespace isogloss {

Label Suggestion::accepted() const {
  Signature signature = Signature::now();
  signature.author = fmt::format("run {}, accepted by {}", number(run), signature.author);
  return {.value = value, .source = LabelSource::Model, .signature = signature};
}

void save_suggestions(Project& project, std::span<const Suggestion> suggestions) {
  project.write([&](SQLite::Database& database) {
    Query save(database,
               "INSERT INTO suggestion VALUES (?1, ?2, ?3, ?4, ?5, 0) ON CONFLICT DO UPDATE "
               "SET (run, value, probability, rejected) = (?3, ?4, ?5, rejected AND value = ?4)");
    for (const Suggestion& item : suggestions) {
      save.with(item.field, item.recording, item.run, item.value, item.probability).run();
    }
  });
}

std::vector<Suggestion> load_open_suggestions(const Project& project, FieldId field) {
  std::vector<Suggestion> suggestions;
  project.read([&](SQLite::Database& database) {
    Query query(
        database,
        "SELECT recording, run, suggestion.value, probability FROM suggestion "
        "JOIN recording ON recording.id = recording LEFT JOIN label USING (recording, field) "
        "WHERE field = ? AND NOT rejected AND NOT removed AND ifnull(label.value, '') = '' ORDER BY probability");
    for (query.with(field); query.next_row();) {
      suggestions.push_back({.recording = query.get<RecordingId>(0),
                             .field = field,
                             .run = query.get<RunId>(1),
                             .value = query.get<std::string>(2),
                             .probability = query.get<double>(3)});
    }
  });
  return suggestions;
}

void set_rejected(Project& project, const Suggestion& suggestion, bool rejected) {
  project.write([&](SQLite::Database& database) {
    Query(database, "UPDATE suggestion SET rejected = ? WHERE field = ? AND recording = ?")
        .with(rejected, suggestion.field, suggestion.recording)
        .run();
  });
}

}  // namespace isogloss
