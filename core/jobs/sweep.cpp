#include "core/jobs/sweep.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/formats/delimited_text.h"
#include "core/jobs/scoring.h"
#include "core/jobs/staleness.h"
#include "core/jobs/train.h"
#include "core/jobs/training_plan.h"
#include "core/project/corpus_store.h"
#include "core/project/run_store.h"
#include "core/project/voice_ranges.h"

namespace isogloss {
namespace {

constexpr std::size_t kMostTrials = 2000;

Axis dare_constraints() {
  return {"constraint",
          {{"60 per class", R"({"per_class":60,"top":null})"},
           {"100 from the top five", R"({"per_class":100,"top":5})"},
           {"100 per class", R"({"per_class":100,"top":null})"},
           {"the top five", R"({"per_class":null,"top":5})"},
           {"everything", R"({"per_class":null,"top":null})"}}};
}

bool same_test(const RunResults& one, const RunResults& other) {
  const auto role = [](const RunRecording& item) {
    return std::tuple(item.id, item.truth, item.held_out ? std::optional(item.held_out->fold) : std::nullopt);
  };
  return one.classes == other.classes && std::ranges::equal(one.recordings, other.recordings, {}, role, role);
}

std::vector<Trial> find_trials(const Project& project, const Corpus& corpus, std::span<const Tier> tiers,
                               const Experiment& experiment) {
  std::vector<Trial> trials{{.request = experiment.request}};
  for (const Axis& axis : experiment.axes) {
    if (trials.size() * axis.levels.size() > kMostTrials)
      throw Error(phrase("A sweep may have at most {} runs.", kMostTrials));
    for (const Trial& partial : std::exchange(trials, {})) {
      for (const auto& [name, settings] : axis.levels) {
        trials.push_back({partial.levels, with_settings(partial.request, settings)});
        trials.back().levels.push_back(name);
      }
    }
  }
  const float threshold = load_speech_threshold(project);
  for (const Run& run : load_runs(project)) {
    if (run.front_end.speech_threshold.value_or(threshold) != threshold) continue;
    for (Trial& trial : trials) {
      if (is_same_request(run.request, trial.request) && !is_stale(corpus, tiers, run)) trial.run = run;
    }
  }
  return trials;
}

/// Those without a run. A trial that cannot work should fail now, not after the others have taken their hours.
std::vector<Trial> checked_open_trials(const Project& project, const Experiment& experiment, const Monitor& monitor) {
  const Corpus corpus = load_corpus(project);
  const std::vector<Tier> tiers = load_tiers(project);
  std::vector<Trial> trials = find_trials(project, corpus, tiers, experiment);
  for (const Trial& trial : trials) {
    monitor.check();
    const auto plan = [&] { plan_training(corpus, tiers, trial.request); };
    trial.levels.empty() ? plan() : with_context(phrase("With {}", trial.name()), plan);
  }
  std::erase_if(trials, [](const Trial& trial) { return trial.run.has_value(); });
  return trials;
}

}  // namespace

std::string Trial::name() const { return levels.empty() ? request.model : fmt::format("{}", fmt::join(levels, ", ")); }

Axis parse_axis(const std::string& text) {
  if (text == "constraint=dare") return dare_constraints();
  const std::size_t equals = text.find('=');
  const auto rows = split_delimited(text.substr(equals + 1), {}).rows;
  if (equals == std::string::npos || rows.size() != 1)
    throw Error(phrase("“{}” should name a setting and its values, as in batch-size=32,64.", text));
  Axis axis{.name = tidy_text(text.substr(0, equals))};
  std::string setting = axis.name;
  std::ranges::replace(setting, '-', '_');
  for (const std::string& value : rows.front().cells) {
    const auto typed = nlohmann::json::accept(value) ? nlohmann::json::parse(value) : nlohmann::json(value);
    axis.levels.push_back({value, nlohmann::json{{setting, typed}}.dump()});
    with_settings({}, axis.levels.back().settings);
  }
  return axis;
}

std::vector<Trial> list_trials(const Project& project, const Experiment& experiment) {
  return find_trials(project, load_corpus(project), load_tiers(project), experiment);
}

void run_experiment(Project& project, const Experiment& experiment, const Monitor& monitor,
                    const std::function<void()>& on_run) {
  const std::vector<Trial> trials = checked_open_trials(project, experiment, monitor);
  save_experiment(project, experiment);
  if (on_run) on_run();

  std::set<std::string> warned;
  Monitor of_trial = monitor;
  of_trial.on_warning = [&](const std::string& message) {
    if (warned.insert(message).second) monitor.warn(message);
  };
  for (std::size_t done = 0; done < trials.size(); ++done) {
    train(project, trials[done].request, of_trial, {}, [&](double fraction) {
      monitor.report(phrase("Sweeping"), (static_cast<double>(done) + fraction) / static_cast<double>(trials.size()));
    });
    if (on_run) on_run();
  }
}

WinnerSearch pick_winner(const Project& project, std::span<const Trial> trials) {
  std::map<std::size_t, RunResults> rivals;
  for (std::size_t index = 0; index < trials.size(); ++index) {
    const auto& [levels, request, run] = trials[index];
    if (request.seed != trials.front().request.seed) continue;
    if (!run) return {.explanation = phrase("A winner is picked once every run is done.")};
    const RunResults& results = rivals[index] = load_results(project, *run);
    if (!same_test(results, rivals.begin()->second)) {
      return {.explanation = phrase("No winner is picked: these runs were tested on different speakers or classes, so "
                                    "their scores answer different questions.")};
    }
    if (!std::ranges::all_of(run->folds,
                             [](const FoldSummary& fold) { return fold.validation_macro_f1.has_value(); })) {
      return {.explanation = phrase("No winner is picked: these runs had no validation speakers, and picking by the "
                                    "test scores would inflate the winner's.")};
    }
  }
  if (rivals.size() < 2) return {.explanation = phrase("There is nothing to pick between.")};

  const Run& first = *trials.front().run;
  Winner winner;
  std::vector<RunRecording> tested;
  for (std::size_t fold = 0; fold < first.folds.size(); ++fold) {
    const auto& [index, results] = *std::ranges::max_element(
        rivals, {}, [&](const auto& rival) { return trials[rival.first].run->folds[fold].validation_macro_f1; });
    winner.picks.push_back(index);

    std::ranges::copy_if(results.recordings, std::back_inserter(tested),
                         [&](const RunRecording& item) { return item.held_out && item.held_out->fold == fold; });
  }
  std::vector<std::string> names;
  for (const auto& rival : rivals) {
    const auto wins = static_cast<std::size_t>(std::ranges::count(winner.picks, rival.first));
    if (wins > 0) names.push_back(phrase("“{}” in {}", trials[rival.first].name(), count_of(wins, "fold")));
  }
  const Evaluation& result = winner.evaluation =
      evaluate(outcomes_of(tested, Unit::Recording), first.classes.size(), first.request.seed);
  return {winner, phrase("Picked on validation speakers: {}. On test speakers who played no part in the "
                         "pick, that scores a macro F1 of {:.3f} (95%: {:.3f} to {:.3f}).",
                         list_in_words(names, 10), result.scores.macro_f1, result.low.macro_f1, result.high.macro_f1)};
}

}  // namespace isogloss
