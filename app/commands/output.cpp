#include "app/commands/output.h"

#include <fmt/format.h>

#include "core/jobs/audit.h"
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

Json per_class_json(const Evaluation& result, const std::vector<std::string>& classes) {
  Json list = Json::array();
  for (std::size_t label = 0; label < classes.size(); ++label) {
    Json item{{"class", classes[label]}, {"support", result.scores.classes[label].support}};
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

Json evaluation_json(const Evaluation& result, const std::vector<std::string>& classes) {
  Json json{{"classes", classes}, {"confusion", result.confusion}};
  for (const auto& [name, score] : {std::pair<std::string, double Scores::*>{"accuracy", &Scores::accuracy},
                                    {"balanced_accuracy", &Scores::balanced_accuracy},
                                    {"macro_f1", &Scores::macro_f1},
                                    {"weighted_precision", &Scores::weighted_precision},
                                    {"weighted_recall", &Scores::weighted_recall},
                                    {"weighted_f1", &Scores::weighted_f1}}) {
    json[name] = result.scores.*score;
    json[name + "_interval"] = {result.low.*score, result.high.*score};
    json["majority_" + name] = result.majority.*score;
  }
  json.update({{"speakers", result.speakers},
               {"p_value", result.p_value},
               {"better_than_chance", result.better_than_chance()},
               {"per_class", per_class_json(result, classes)}});
  return json;
}

Json findings_json(const Run& run) {
  Json list = Json::array();
  for (const Finding& finding : run.findings) {
    list.push_back({{"name", finding.name},
                    {"suspicious", finding.standing == Standing::Suspicious},
                    {"standing", standing_name(finding.standing)},
                    {"score", finding.score},
                    {"baseline", finding.baseline},
                    {"p_value", finding.p_value ? Json(*finding.p_value) : Json()},
                    {"explanation", finding.explanation},
                    {"pairs", Json::array()}});
    for (const auto& [one, other] : finding.pairs) list.back()["pairs"].push_back(Json::array({one, other}));
  }
  return list;
}

std::string finding_text(const Finding& finding) {
  return fmt::format("\n{} [{}]\n  {}\n", finding.name, standing_name(finding.standing), finding.explanation);
}

Json run_json(const Project& project, const Run& run, bool stale) {
  Json json{
      {"run", number(run.id)}, {"model", run.request.model}, {"label", run.request.label}, {"seed", run.request.seed}};
  json.update(evaluation_json(run.evaluation, run.classes));
  Json folds = Json::array();
  for (const FoldSummary& fold : run.folds)
    folds.push_back({{"fold", fold.name}, {"temperature", fold.temperature}, {"choices", fold.choices}});
  Json set_aside = Json::array();
  for (const auto& [name, reason] : run.set_aside) set_aside.push_back({{"name", name}, {"reason", reason}});
  json.update({{"calibration_error", run.calibration_error},
               {"parameters", run.parameters},
               {"chunks_trained", run.chunks_trained},
               {"training_chunks_per_second", static_cast<double>(run.chunks_trained) / run.training_seconds},
               {"seconds", run.total_seconds},
               {"folds", folds},
               {"synthetic", run.synthetic},
               {"exploratory", run.exploratory},
               {"stale", stale},
               {"notes", run.notes},
               {"set_aside", set_aside},
               {"suspicious", !audit_warning(run).empty()},
               {"audited", run.audited},
               {"checks", findings_json(run)},
               {"predictions", predictions_json(project, run)}});
  return json;
}

std::string evaluation_text(const Evaluation& result, const std::vector<std::string>& classes) {
  std::string text = fmt::format("{}\n\n{:<20}score  95% interval   majority class\n", chance_verdict(result), "");
  for (const auto& [name, score] : {std::pair{"macro F1", &Scores::macro_f1},
                                    {"accuracy", &Scores::accuracy},
                                    {"balanced accuracy", &Scores::balanced_accuracy},
                                    {"weighted precision", &Scores::weighted_precision},
                                    {"weighted F1", &Scores::weighted_f1}}) {
    text += fmt::format("{:<20}{:.3f}  {:.3f}-{:.3f}    {:.3f}\n", name, result.scores.*score, result.low.*score,
                        result.high.*score, result.majority.*score);
  }
  text += fmt::format("\n{:<24}F1    95% interval  taken for, in the order of the rows\n", "");
  for (std::size_t label = 0; label < classes.size(); ++label) {
    text += fmt::format("{:<24}{:.2f}  {:.2f}-{:.2f}    {:4}\n", classes[label], result.scores.classes[label].f1,
                        result.low.classes[label].f1, result.high.classes[label].f1,
                        fmt::join(result.confusion[label], " "));
  }
  return text;
}

std::string run_text(const Run& run) {
  std::string text =
      fmt::format("Run {}: {} on {}, per recording{}\n{}", number(run.id), run.request.model, run.request.label,
                  run.synthetic ? " (synthetic speech)" : "", evaluation_text(run.evaluation, run.classes));
  if (const std::string warning = audit_warning(run); !warning.empty()) text += "\n" + warning + "\n";
  for (const Finding& finding : run.findings) {
    if (finding.standing == Standing::Suspicious) text += finding_text(finding);
  }
  for (const auto& [name, reason] : run.set_aside) text += fmt::format("Set aside {}: {}.\n", name, reason);
  if (!run.request.also.empty()) text += "\nThe other fields have runs of their own: see the command “runs”.\n";
  return text;
}

std::string headline_scores(const Evaluation& result) {
  return fmt::format("macro F1 {:.3f} ({:.3f} to {:.3f})  accuracy {:.3f} ({:.3f} to {:.3f}){}", result.scores.macro_f1,
                     result.low.macro_f1, result.high.macro_f1, result.scores.accuracy, result.low.accuracy,
                     result.high.accuracy, result.better_than_chance() ? "" : "  not above chance");
}

std::string headline_scores(const Run& run) {
  return headline_scores(run.evaluation) + (audit_warning(run).empty() ? "" : "  suspicious");
}

void print_trials(Console& console, const Project& project, std::span<const Trial> trials) {
  Json list = Json::array();
  std::string text;
  for (const Trial& trial : trials) {
    if (!trial.run)
      throw Error("The labels changed while the runs were trained. Run the command again to bring them up to date.");
    list.push_back({{"levels", trial.levels}, {"run", run_json(project, *trial.run, false)}});
    text += fmt::format("{:>4}  {:<32}{}\n", number(trial.run->id), trial.name(), headline_scores(*trial.run));
  }
  const auto [winner, explanation] = pick_winner(project, trials);
  Json json{{"trials", list}, {"winner", nullptr}, {"explanation", explanation}};
  if (winner) {
    json["winner"] = evaluation_json(winner->evaluation, trials.front().run->classes);
    json["winner"]["picks"] = winner->picks;
  }
  console.print(json, text + (trials.size() > 1 ? "\n" + explanation + "\n" : ""));
}

void save_request(Console& console, const Experiment& experiment, const Path& file) {
  write_experiment(file, experiment);
  console.print({{"written", file.string()}},
                "Wrote " + file.string() + ". Carry it out with: isogloss run PROJECT " + file.string() + "\n");
}

}  // namespace isogloss
