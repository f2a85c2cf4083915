#include "core/project/experiment.h"

#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/project/run_json.h"
#include "core/project/sql.h"

namespace isogloss {
namespace {

std::string experiment_text(const Experiment& experiment) {
  nlohmann::json vary = nlohmann::json::array();
  for (const Axis& axis : experiment.axes) {
    nlohmann::json levels;
    for (const auto& [name, settings] : axis.levels)
      levels.push_back({{"name", name}, {"settings", nlohmann::json::parse(settings)}});
    vary.push_back({{"name", axis.name}, {"levels", levels}});
  }
  return json_text({{"request", experiment.request}, {"vary", vary}}, 2) + "\n";
}

Experiment parse_experiment(const std::string& text) {
  const auto file = nlohmann::json::parse(text);
  Experiment experiment{.request = with_settings({}, json_text(file.at("request")))};
  for (const auto& axis : file.value("vary", nlohmann::json::array())) {
    auto& levels = experiment.axes.emplace_back(Axis{.name = axis.at("name")}).levels;
    for (const auto& level : axis.at("levels")) levels.push_back({level.at("name"), json_text(level.at("settings"))});
    if (levels.empty()) throw Error(phrase("“{}” has no levels.", experiment.axes.back().name));
  }
  return experiment;
}

}  // namespace

TrainRequest with_settings(const TrainRequest& request, const std::string& settings) {
  nlohmann::json all = request;
  const auto changes = nlohmann::json::parse(settings);
  for (const auto& [name, value] : changes.items()) {
    if (!all.contains(name)) throw Error(phrase("There is no setting “{}”.", name));
    all[name] = value;
    // A value that does not come back unchanged was not understood.
    bool is_understood = false;
    try {
      is_understood = nlohmann::json(all.get<TrainRequest>())[name] == value;
    } catch (const nlohmann::json::type_error&) {
      is_understood = false;
    }
    if (!is_understood) throw Error(phrase("The setting “{}” cannot be {}.", name, json_text(value)));
  }
  return all;
}

std::vector<std::pair<std::string, std::string>> changed_settings(const TrainRequest& request) {
  const nlohmann::json defaults = TrainRequest();
  const nlohmann::json given = request;
  std::vector<std::pair<std::string, std::string>> changed;
  for (const auto& [name, value] : given.items()) {
    if (value != defaults[name])
      changed.emplace_back(name, value.is_string() ? value.get<std::string>() : json_text(value));
  }
  return changed;
}

void write_experiment(const Path& file, const Experiment& experiment) { write_file(file, experiment_text(experiment)); }

Experiment read_experiment(const Path& file) {
  const std::string text = read_file(file);
  return with_context(phrase("Cannot use the request in {}", file.string()), [&] { return parse_experiment(text); });
}

ExperimentId save_experiment(Project& project, const Experiment& experiment) {
  ExperimentId id{};
  project.write([&](SQLite::Database& database) {
    for (const Experiment& stored : load_experiments(project)) {
      if (is_same_request(stored.request, experiment.request) && stored.axes == experiment.axes) id = stored.id;
    }
    if (id != ExperimentId{}) return;
    Query(database, "INSERT INTO experiment VALUES (NULL, ?)").with(experiment_text(experiment)).run();
    id = ExperimentId{database.getLastInsertRowid()};
  });
  return id;
}

std::vector<Experiment> load_experiments(const Project& project) {
  std::vector<Experiment> experiments;
  project.read([&](SQLite::Database& database) {
    for (Query query(database, "SELECT id, description_json FROM experiment ORDER BY id"); query.next_row();) {
      experiments.emplace_back(parse_experiment(query.get<std::string>(1))).id = query.get<ExperimentId>(0);
    }
  });
  return experiments;
}

void delete_experiment(Project& project, ExperimentId id) {
  project.write(
      [&](SQLite::Database& database) { Query(database, "DELETE FROM experiment WHERE id = ?").with(id).run(); });
}

}  // namespace isogloss
