#include "core/jobs/scoring.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/eval/calibration.h"
#include "core/jobs/classes.h"
#include "core/project/run_store.h"

namespace isogloss {
namespace {

std::vector<Outcome> speaker_outcomes(std::span<const RunRecording> recordings) {
  std::map<std::pair<std::size_t, std::size_t>, std::vector<float>> sums;
  for (const RunRecording& item : recordings) {
    if (!item.held_out) continue;
    auto& sum = sums[{item.speaker_number, item.truth}];
    sum.resize(item.held_out->probabilities.size());
    std::ranges::transform(sum, item.held_out->probabilities, sum.begin(), std::plus());
  }
  std::vector<Outcome> outcomes;
  outcomes.reserve(sums.size());
  for (const auto& [key, sum] : sums) outcomes.push_back({key.first, key.second, best_class(sum)});
  return outcomes;
}

std::size_t place_of(const std::vector<std::string>& sorted, const std::string& name) {
  return static_cast<std::size_t>(std::ranges::lower_bound(sorted, name) - sorted.begin());
}

}  // namespace

std::string unit_name(Unit unit) {
  return std::array{"recording", "chunk", "speaker"}.at(static_cast<std::size_t>(unit));
}

std::vector<Outcome> outcomes_of(std::span<const RunRecording> recordings, Unit unit) {
  if (unit == Unit::Speaker) return speaker_outcomes(recordings);
  std::vector<Outcome> outcomes;
  for (const RunRecording& item : recordings) {
    if (!item.held_out) continue;
    if (unit == Unit::Recording) outcomes.push_back({item.speaker_number, item.truth, item.held_out->predicted});
    const auto& votes = item.held_out->chunk_votes;
    for (std::size_t label = 0; unit == Unit::Chunk && label < votes.size(); ++label) {
      if (votes[label] > 0) outcomes.push_back({item.speaker_number, item.truth, label, votes[label]});
    }
  }
  return outcomes;
}

RunResults load_results(const Project& project, const Run& run) {
  return {run.classes, load_run_recordings(project, run.id)};
}

bool has_parents(std::span<const std::string> classes) {
  return std::ranges::any_of(classes, [](const std::string& name) { return parent_class(name) != name; });
}

RunResults roll_up(const RunResults& results) {
  std::set<std::string> parents;
  for (const std::string& name : results.classes) parents.insert(parent_class(name));
  RunResults rolled{{parents.begin(), parents.end()}, results.recordings};
  const auto parent_of = [&](std::size_t label) {
    return place_of(rolled.classes, parent_class(results.classes[label]));
  };
  const auto sum_up = [&]<class T>(std::vector<T>& values) {
    std::vector<T> sums(values.empty() ? 0 : parents.size());
    for (std::size_t label = 0; label < values.size(); ++label) sums[parent_of(label)] += values[label];
    values = std::move(sums);
  };
  for (RunRecording& item : rolled.recordings) {
    item.truth = parent_of(item.truth);
    if (!item.held_out) continue;
    sum_up(item.held_out->probabilities);
    sum_up(item.held_out->chunk_votes);
    item.held_out->predicted = best_class(item.held_out->probabilities);
  }
  return rolled;
}

std::vector<GroupScore> score_by_field(const RunResults& results, const Corpus& corpus, FieldId field,
                                       std::uint32_t seed) {
  constexpr std::size_t kMostGroups = 20;
  const std::vector<double> bands = natural_bands(corpus, field);
  std::map<std::string, std::vector<RunRecording>> by_value;
  for (const RunRecording& item : results.recordings) {
    const Recording* recording = corpus.find(item.id);
    if (!item.held_out || recording == nullptr) continue;
    by_value[bands.empty() ? recording->value(field) : band_of(recording->value(field), bands)].push_back(item);
  }
  by_value.erase("");
  std::vector<GroupScore> groups;
  groups.reserve(by_value.size());
  for (const auto& [value, members] : by_value) groups.push_back({.value = value, .recordings = members.size()});
  std::ranges::stable_sort(groups, std::greater(), &GroupScore::recordings);
  groups.resize(std::min(groups.size(), kMostGroups));
  if (!bands.empty())
    std::ranges::sort(groups, {}, [&](const GroupScore& group) {
      return parse_number(corpus.find(by_value[group.value][0].id)->value(field));
    });
  for (GroupScore& group : groups)
    group.evaluation = evaluate(outcomes_of(by_value[group.value], Unit::Recording), results.classes.size(), seed);
  return groups;
}

std::string Comparison::verdict(RunId first_id, RunId second_id) const {
  const Difference& macro_f1 = differences.front().difference;
  const char* finding = macro_f1.value > 0 ? "is better than" : "is worse than";
  return phrase(
      "Run {} {} run {} on the {} that both tested: its macro F1 differs by {:+.3f} (95%: {:+.3f} to {:+.3f}, {}).",
      number(second_id), macro_f1.p_value < 0.05 ? finding : "cannot be told from", number(first_id),
      count_of(first.speakers, "speaker"), macro_f1.value, macro_f1.low, macro_f1.high,
      describe_p_value(macro_f1.p_value));
}

Comparison compare_runs(const RunResults& first, const RunResults& second) {
  Comparison result;
  std::ranges::set_union(first.classes, second.classes, std::back_inserter(result.classes));
  std::map<std::pair<RecordingId, std::string>, std::string> second_verdicts;
  for (const RunRecording& item : second.recordings) {
    if (item.held_out)
      second_verdicts[{item.id, second.classes[item.truth]}] = second.classes[item.held_out->predicted];
  }
  std::vector<Outcome> ones;
  std::vector<Outcome> others;
  for (const RunRecording& item : first.recordings) {
    const auto other = second_verdicts.find({item.id, first.classes[item.truth]});
    if (!item.held_out || other == second_verdicts.end()) continue;
    const std::size_t truth = place_of(result.classes, first.classes[item.truth]);
    ones.push_back({item.speaker_number, truth, place_of(result.classes, first.classes[item.held_out->predicted])});
    others.push_back({item.speaker_number, truth, place_of(result.classes, other->second)});
  }
  if (ones.empty())
    throw Error(phrase("These runs tested no recording with the same label, so they cannot be compared."));
  const std::size_t classes = result.classes.size();
  result.recordings = ones.size();
  result.first = evaluate(ones, classes, 1);
  result.second = evaluate(others, classes, 1);
  for (const auto& [key, score] : {std::pair{"macro_f1", &Scores::macro_f1},
                                   {"balanced_accuracy", &Scores::balanced_accuracy},
                                   {"accuracy", &Scores::accuracy}}) {
    result.differences.push_back({key, score, paired_difference(ones, others, classes, score, 1)});
  }
  return result;
}

}  // namespace isogloss
