#include "core/eval/splits.h"

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "core/base/random.h"

namespace isogloss {
namespace {

constexpr std::size_t kNeverTested = std::numeric_limits<std::size_t>::max();

std::vector<Case> true_cases(std::span<const Case> cases) {
  std::vector<Case> result;
  std::ranges::copy_if(cases, std::back_inserter(result), &Case::is_truth);
  return result;
}

std::vector<std::vector<std::size_t>> shuffled_speakers(std::span<const Case> cases, Random random) {
  auto classes = speakers_by_class(true_cases(cases));
  for (auto& speakers : classes) std::ranges::shuffle(speakers, random);
  return classes;
}

/// One in `parts`, rounded, and at least one.
std::size_t share_of(std::size_t count, std::size_t parts) {
  return std::max<std::size_t>(1, (count + parts / 2) / parts);
}

}  // namespace

std::vector<std::vector<std::size_t>> speakers_by_class(std::span<const Case> cases) {
  std::map<std::size_t, std::map<std::size_t, std::size_t>> cases_of_speaker;
  for (const Case& item : cases) ++cases_of_speaker[item.speaker][item.label];
  std::vector<std::vector<std::size_t>> classes;
  for (const auto& [speaker, counts] : cases_of_speaker) {
    const std::size_t label =
        std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })->first;
    classes.resize(std::max(classes.size(), label + 1));
    classes[label].push_back(speaker);
  }
  return classes;
}

std::vector<Fold> split_by_speaker(std::span<const Case> cases, std::size_t count, std::uint32_t seed) {
  std::vector fold_of_speaker(std::ranges::max(cases, {}, &Case::speaker).speaker + 1, kNeverTested);
  std::size_t dealt = 0;
  for (auto& speakers : shuffled_speakers(cases, make_random(seed, Stream::Split))) {
    if (count == 1 && !speakers.empty()) speakers.resize(share_of(speakers.size(), 10));
    for (const std::size_t speaker : speakers) fold_of_speaker[speaker] = dealt++ % count;
  }
  return split_as_given(cases, fold_of_speaker);
}

std::vector<Fold> split_as_given(std::span<const Case> cases, std::span<const std::size_t> fold_of_speaker) {
  std::set<std::size_t> tested;
  for (const Case& item : true_cases(cases)) tested.insert(fold_of_speaker[item.speaker]);
  tested.erase(kNeverTested);
  std::vector<Fold> folds;
  for (const std::size_t fold_number : tested) {
    Fold& fold = folds.emplace_back();
    for (std::size_t index = 0; index < cases.size(); ++index) {
      if (fold_of_speaker[cases[index].speaker] != fold_number) {
        fold.training.push_back(index);
      } else if (cases[index].is_truth) {
        fold.test.push_back(index);
      }
    }
  }
  return folds;
}

void hold_out_validation(std::span<const Case> cases, Fold& fold, std::uint32_t seed) {
  constexpr std::size_t kFewestToSpareOne = 5;
  std::vector<Case> training;
  for (const std::size_t index : fold.training) training.push_back(cases[index]);
  const auto classes = shuffled_speakers(training, make_random(seed, Stream::Split, fold.test.front() + 1));

  std::set<std::size_t> held_out;
  std::size_t giving_classes = 0;
  for (const auto& speakers : classes) {
    if (speakers.size() < kFewestToSpareOne) continue;
    ++giving_classes;
    std::copy_n(speakers.begin(), share_of(speakers.size(), 9), std::inserter(held_out, held_out.end()));
  }
  if (giving_classes < 2 || 2 * giving_classes < classes.size()) return;

  const auto is_held_out = [&](std::size_t index) { return held_out.contains(cases[index].speaker); };
  std::ranges::copy_if(fold.training, std::back_inserter(fold.validation),
                       [&](std::size_t index) { return is_held_out(index) && cases[index].is_truth; });
  std::erase_if(fold.training, is_held_out);
}

CaseIndices cap_classes(std::span<const Case> cases, const CaseIndices& from, std::size_t most, std::uint32_t seed) {
  CaseIndices order = from;
  std::ranges::shuffle(order, make_random(seed, Stream::Undersampling));
  // Every speaker's first case comes before anyone's second.
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> turns_taken;
  std::vector<std::size_t> turn(cases.size());
  for (const std::size_t index : order) turn[index] = turns_taken[{cases[index].speaker, cases[index].label}]++;
  std::ranges::stable_sort(order, {},
                           [&](std::size_t index) { return std::pair(!cases[index].is_truth, turn[index]); });

  std::map<std::size_t, std::size_t> kept_of_class;
  CaseIndices kept;
  for (const std::size_t index : order) {
    if (kept_of_class[cases[index].label]++ < most) kept.push_back(index);
  }
  std::ranges::sort(kept);
  return kept;
}

std::size_t undersampling_cap(std::span<const Case> cases, const CaseIndices& from) {
  constexpr std::size_t kSmallestCap = 40;
  std::vector<std::size_t> sizes(std::ranges::max(cases, {}, &Case::label).label + 1);
  for (const std::size_t index : from) ++sizes[cases[index].label];
  std::ranges::sort(sizes, std::greater());
  return std::max(kSmallestCap, sizes[std::min<std::size_t>(2, sizes.size() - 1)]);
}

}  // namespace isogloss
