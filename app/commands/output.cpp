#include "app/commands/output.h"

#include <fmt/format.h>

#include "core/project/run_store.h"

namespace isogloss {
namespace {

Json predictions_json(const Project& project, const Run& run) {
  Json list = Json::array();
  for (const RunRecording& item : load_run_recordings(project, run.id)) {
    if (!item.held_out) continue;
    const std::string& fold = run.folds[item.held_out->fold].name;
    const bool is_number = Json::accept(fold) && Json::parse(fold).is_number_integer();
    Json probabilities;
    for (std::size_t label = 0; label < run.classes.size(); ++label)
      probabilities[run.classes[label]] = item.held_out->probabilities[label];
    list.push_back({{"name", item.name},
                    {"speaker", item.speaker},
                    {"fold", is_number ? Json::parse(fold) : Json(fold)},
                    {"truth", run.classes[item.truth]},
                    {"predicted", run.classes[item.held_out->predicted]},
                    {"probabilities", probabilities}});
  }
  return list;
}

Json per_class_json(const Run& run) {
  const Evaluation& result = run.evaluation;
  Json list = Json::array();
  for (std::size_t label = 0; label < run.classes.size(); ++label) {
    Json item{{"class", run.classes[label]}, {"support", result.scores.classes[label].support}};
    for (const auto& [name, score] : {std::pair{"precision", &ClassScores::precision},
                                      {"recall", &ClassScores::recall},
                                      {"f1", &ClassScores::f1}}) {
      item[name] = result.scores.classes[label].*score;
      item[std::string(name) + "_interval"] = {result.low.classes[label].*score, result.high.classes[label].*score};
    }
    list.push_back(item);
  }
  return list;
}

}  // namespace

Json skipped_json(std::span<const SkippedFile> skipped) {
  Json list = Json::array();
  for (const auto& [path, reason] : skipped) list.push_back({{"path", path.string()}, {"reason", reason}});
  return list;
}

Json run_json(const Project& project, const Run& run, bool stale) {
  const Evaluation& result = run.evaluation;
  Json json{{"run", number(run.id)},    {"model", run.request.model}, {"label", run.request.label},
            {"seed", run.request.seed}, {"classes", run.classes},     {"confusion", result.confusion}};
  for (const auto& [name, score] : {std::pair<std::string, double Scores::*>{"accuracy", &Scores::accuracy},
                                    {"balanced_accuracy", &Scores::balanced_accuracy},
                                    {"macro_f1", &Scores::macro_f1},
                                    {"weighted_f1", &Scores::weighted_f1}}) {
    json[name] = result.scores.*score;
    json[name + "_interval"] = {result.low.*score, result.high.*score};
    json["majority_" + name] = result.majority.*score;
  }
  Json folds = Json::array();
  for (const FoldSummary& fold : run.folds)
    folds.push_back({{"fold", fold.name}, {"temperature", fold.temperature}, {"choices", fold.choices}});
  json.update({{"p_value", result.p_value},
               {"better_than_chance", result.better_than_chance()},
               {"calibration_error", run.calibration_error},
               {"per_class", per_class_json(run)},
               {"parameters", run.parameters},
               {"chunks_trained", run.chunks_trained},
               {"training_chunks_per_second", static_cast<double>(run.chunks_trained) / run.training_seconds},
               {"seconds", run.total_seconds},
               {"folds", folds},
               {"synthetic", run.synthetic},
               {"stale", stale},
               {"notes", run.notes},
               {"predictions", predictions_json(project, run)}});
  return json;
}

std::string run_text(const Run& run) {
  const Evaluation& result = run.evaluation;
  std::string text = fmt::format("Run {}: {} on {}{}\n{}\n\n{:<20}score  95% interval   majority class\n",
                                 number(run.id), run.request.model, run.request.label,
                                 run.synthetic ? " (synthetic speech)" : "", chance_verdict(result), "");
  for (const auto& [name, score] : {std::pair{"macro F1", &Scores::macro_f1},
                                    {"accuracy", &Scores::accuracy},
                                    {"balanced accuracy", &Scores::balanced_accuracy}}) {
    text += fmt::format("{:<20}{:.3f}  {:.3f}-{:.3f}    {:.3f}\n", name, result.scores.*score, result.low.*score,
                        result.high.*score, result.majority.*score);
  }
  text += fmt::format("\n{:<24}F1    95% interval  taken for, in the order of the rows\n", "");
  for (std::size_t label = 0; label < run.classes.size(); ++label) {
    text += fmt::format("{:<24}{:.2f}  {:.2f}-{:.2f}   {:5}\n", run.classes[label], result.scores.classes[label].f1,
                        result.low.classes[label].f1, result.high.classes[label].f1,
                        fmt::join(result.confusion[label], ""));
  }
  return text;
}

}  // namespace isogloss
