#include "core/project/run_store.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/project/run_json.h"
#include "core/project/sql.h"

namespace isogloss {
namespace {

std::vector<Run> select_runs(const Project& project, std::optional<RunId> only) {
  std::vector<Run> runs;
  project.read([&](SQLite::Database& database) {
    Query query(database, "SELECT id, field, description_json FROM run WHERE ifnull(id = ?, TRUE) ORDER BY id");
    for (query.with(only); query.next_row();) {
      Run& run = runs.emplace_back(nlohmann::json::parse(query.get<std::string>(2)).get<Run>());
      run.id = query.get<RunId>(0);
      run.field = query.get<FieldId>(1);
    }
  });
  return runs;
}

}  // namespace

RunId save_run(Project& project, const Run& run, std::span<const RunRecording> recordings,
               std::span<const CurvePoint> curves) {
  RunId id{};
  project.write([&](SQLite::Database& database) {
    Query(database, "INSERT INTO run VALUES (NULL, nullif(?, 0), ?, ?)")
        .with(run.field, json_text(run), json_text(curves))
        .run();
    id = RunId{database.getLastInsertRowid()};
    Query add(database, "INSERT INTO run_recording VALUES (?, ?, ?, ?)");
    for (const RunRecording& item : recordings) add.with(id, item.id, item.truth, json_text(item)).run();
  });
  return id;
}

void save_findings(Project& project, const Run& run) {
  project.write([&](SQLite::Database& database) {
    Query(database, "UPDATE run SET description_json = json_patch(description_json, ?) WHERE id = ?")
        .with(json_text({{"findings", run.findings}, {"audited", run.audited}}), run.id)
        .run();
  });
}

std::vector<Run> load_runs(const Project& project) { return select_runs(project, {}); }

Run load_run(const Project& project, RunId id) {
  auto runs = select_runs(project, id);
  if (runs.empty()) {
    throw Error(
        phrase("{} has no run {}. The command “runs” lists those it has.", project.path().string(), number(id)));
  }
  return std::move(runs.front());
}

std::vector<RunRecording> load_run_recordings(const Project& project, RunId id) {
  std::vector<RunRecording> recordings;
  project.read([&](SQLite::Database& database) {
    Query query(database,
                "SELECT recording, name, class, details_json FROM run_recording "
                "JOIN recording ON recording.id = recording WHERE run = ? ORDER BY recording, class");
    for (query.with(id); query.next_row();) {
      RunRecording& item =
          recordings.emplace_back(nlohmann::json::parse(query.get<std::string>(3)).get<RunRecording>());
      item.id = query.get<RecordingId>(0);
      item.name = query.get<std::string>(1);
      item.truth = query.get<std::size_t>(2);
    }
  });
  return recordings;
}

std::vector<CurvePoint> load_curves(const Project& project, RunId id) {
  std::vector<CurvePoint> curves;
  project.read([&](SQLite::Database& database) {
    Query query(database, "SELECT curves_json FROM run WHERE id = ?");
    if (query.with(id).next_row()) nlohmann::json::parse(query.get<std::string>(0)).get_to(curves);
  });
  return curves;
}

void delete_run(Project& project, RunId id) {
  const Run run = load_run(project, id);
  project.write([&](SQLite::Database& database) { Query(database, "DELETE FROM run WHERE id = ?").with(id).run(); });
  // A copy of a project shares the original's weights, which are not its own to delete.
  const Path folder = weights_file(project, run, 0).parent_path();
  if (folder.parent_path() != project.side_folder()) return;
  std::error_code already_gone;
  for (std::size_t fold = 0; fold < run.folds.size(); ++fold) {
    std::filesystem::remove(weights_file(project, run, fold), already_gone);
  }
  std::filesystem::remove(folder, already_gone);
}

Path weights_file(const Project& project, const Run& run, std::size_t fold) {
  return (project.path().parent_path() / run.weights_folder / fmt::format("fold-{}.safetensors", fold + 1))
      .lexically_normal();
}

}  // namespace isogloss
