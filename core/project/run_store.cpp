#include "core/project/run_store.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/project/run_json.h"
#include "core/project/sql.h"

namespace isogloss {
namespace {

std::string to_text(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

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
    Query(database, "INSERT INTO run VALUES (NULL, ?, ?, ?)").with(run.field, to_text(run), to_text(curves)).run();
    id = RunId{database.getLastInsertRowid()};
    Query trained(database, "INSERT INTO run_recording VALUES (?, ?, ?, ?, NULL, NULL, NULL)");
    Query tested(database, "INSERT INTO run_recording VALUES (?, ?, ?, ?, ?, ?, ?)");
    for (const RunRecording& item : recordings) {
      if (const auto& result = item.held_out) {
        tested
            .with(id, item.id, item.speaker, item.truth, result->fold, result->predicted,
                  to_text(result->probabilities))
            .run();
      } else {
        trained.with(id, item.id, item.speaker, item.truth).run();
      }
    }
  });
  return id;
}

std::vector<Run> load_runs(const Project& project) { return select_runs(project, {}); }

Run load_run(const Project& project, RunId id) {
  auto runs = select_runs(project, id);
  if (runs.empty()) {
    throw Error(
        fmt::format("{} has no run {}. The command “runs” lists those it has.", project.path().string(), number(id)));
  }
  return std::move(runs.front());
}

std::vector<RunRecording> load_run_recordings(const Project& project, RunId id) {
  std::vector<RunRecording> recordings;
  project.read([&](SQLite::Database& database) {
    Query query(database,
                "SELECT recording, name, speaker, class, fold, predicted, probabilities_json FROM run_recording "
                "JOIN recording ON recording.id = recording WHERE run = ? ORDER BY recording");
    for (query.with(id); query.next_row();) {
      recordings.push_back({.id = query.get<RecordingId>(0),
                            .name = query.get<std::string>(1),
                            .speaker = query.get<std::string>(2),
                            .truth = query.get<std::size_t>(3)});
      if (query.is_null(4)) continue;
      recordings.back().held_out = HeldOut{.fold = query.get<std::size_t>(4),
                                           .predicted = query.get<std::size_t>(5),
                                           .probabilities = nlohmann::json::parse(query.get<std::string>(6))};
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
