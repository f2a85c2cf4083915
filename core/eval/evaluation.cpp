#include "core/eval/evaluation.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "core/base/phrase.h"
#include "core/base/random.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/eval/splits.h"

namespace isogloss {
namespace {

constexpr std::size_t kDraws = 1999;

using OutcomesBySpeaker = std::map<std::size_t, std::vector<Outcome>>;

void tally(Confusion& confusion, std::span<const Outcome> outcomes) {
  for (const Outcome& outcome : outcomes) confusion[outcome.truth][outcome.predicted] += outcome.count;
}

OutcomesBySpeaker group_by_speaker(std::span<const Outcome> outcomes) {
  OutcomesBySpeaker by_speaker;
  for (const Outcome& outcome : outcomes) by_speaker[outcome.speaker].push_back(outcome);
  return by_speaker;
}

Confusion confusion_of(std::span<const Outcome> outcomes, std::size_t classes) {
  Confusion confusion = empty_confusion(classes);
  tally(confusion, outcomes);
  return confusion;
}

/// The same speakers and truths with the same seed give the same draws.
std::vector<Scores> bootstrap(std::span<const Outcome> outcomes, std::size_t classes, std::uint32_t seed) {
  const OutcomesBySpeaker by_speaker = group_by_speaker(outcomes);
  Random random = make_random(seed, Stream::Bootstrap);
  std::vector<Case> cases;
  for (const Outcome& outcome : outcomes) cases.push_back({.speaker = outcome.speaker, .label = outcome.truth});
  std::vector<std::vector<std::span<const Outcome>>> strata;
  for (const auto& speakers : speakers_by_class(cases)) {
    auto& stratum = strata.emplace_back();
    for (const std::size_t speaker : speakers) stratum.emplace_back(by_speaker.at(speaker));
  }
  std::vector<Scores> draws(kDraws);
  for (Scores& draw : draws) {
    Confusion confusion = empty_confusion(classes);
    for (const auto& stratum : strata) {
      for (std::size_t n = 0; n < stratum.size(); ++n) tally(confusion, stratum[random_index(random, stratum.size())]);
    }
    draw = score_confusion(confusion);
  }
  return draws;
}

/// The `share` quantile of every score, each taken by itself.
Scores quantile(const std::vector<Scores>& draws, double share) {
  const auto pick = [&](auto score) {
    std::vector<double> values(draws.size());
    std::ranges::transform(draws, values.begin(), score);
    return quantile_of(std::move(values), share);
  };
  Scores result{.accuracy = pick(&Scores::accuracy),
                .balanced_accuracy = pick(&Scores::balanced_accuracy),
                .macro_f1 = pick(&Scores::macro_f1),
                .weighted_precision = pick(&Scores::weighted_precision),
                .weighted_recall = pick(&Scores::weighted_recall),
                .weighted_f1 = pick(&Scores::weighted_f1)};
  for (std::size_t label = 0; label < draws.front().classes.size(); ++label) {
    result.classes.push_back({.precision = pick([&](const Scores& draw) { return draw.classes[label].precision; }),
                              .recall = pick([&](const Scores& draw) { return draw.classes[label].recall; }),
                              .f1 = pick([&](const Scores& draw) { return draw.classes[label].f1; })});
  }
  return result;
}

/// A speaker's recordings of one class change label together, since they are not independent.
double permutation_p_value(std::span<const Outcome> outcomes, std::size_t classes, double observed, Random random) {
  std::map<std::pair<std::size_t, std::size_t>, std::vector<Outcome>> blocks;
  for (const Outcome& outcome : outcomes) blocks[{outcome.speaker, outcome.truth}].push_back(outcome);
  std::vector<std::size_t> labels;
  labels.reserve(blocks.size());
  for (const auto& block : blocks) labels.push_back(block.first.second);

  std::size_t as_good = 1;  // The observed labels count as one permutation.
  for (std::size_t draw = 0; draw < kDraws; ++draw) {
    std::ranges::shuffle(labels, random);
    Confusion confusion = empty_confusion(classes);
    auto label = labels.begin();
    for (const auto& block : blocks) {
      for (const Outcome& outcome : block.second) confusion[*label][outcome.predicted] += outcome.count;
      ++label;
    }
    if (score_confusion(confusion).balanced_accuracy >= observed - 1e-12) ++as_good;
  }
  return static_cast<double>(as_good) / (kDraws + 1);
}

}  // namespace

Evaluation evaluate(std::span<const Outcome> outcomes, std::size_t classes, std::uint32_t seed) {
  const Confusion confusion = confusion_of(outcomes, classes);
  const Scores scores = score_confusion(confusion);
  const auto draws = bootstrap(outcomes, classes, seed);
  return {.confusion = confusion,
          .scores = scores,
          .low = quantile(draws, 0.025),
          .high = quantile(draws, 0.975),
          .majority = score_confusion(majority_confusion(confusion)),
          .speakers = group_by_speaker(outcomes).size(),
          .p_value =
              permutation_p_value(outcomes, classes, scores.balanced_accuracy, make_random(seed, Stream::Permutation))};
}

Difference paired_difference(std::span<const Outcome> first, std::span<const Outcome> second, std::size_t classes,
                             double Scores::* score, std::uint32_t seed) {
  const auto less = [&](const Scores& one, const Scores& other) { return other.*score - one.*score; };
  std::vector<double> draws(kDraws);
  std::ranges::transform(bootstrap(first, classes, seed), bootstrap(second, classes, seed), draws.begin(), less);
  const double observed =
      less(score_confusion(confusion_of(first, classes)), score_confusion(confusion_of(second, classes)));

  // The bootstrap is too sure of itself on few speakers, so the test swaps the two models' answers speaker by speaker.
  const std::array by_speaker{group_by_speaker(first), group_by_speaker(second)};
  Random random = make_random(seed, Stream::Permutation);
  std::size_t as_large = 1;
  for (std::size_t draw = 0; draw < kDraws; ++draw) {
    std::array confusions{empty_confusion(classes), empty_confusion(classes)};
    for (const auto& [speaker, outcomes] : by_speaker[0]) {
      const std::size_t side = random_index(random, 2);
      tally(confusions.at(side), outcomes);
      tally(confusions.at(1 - side), by_speaker[1].at(speaker));
    }
    if (std::abs(less(score_confusion(confusions[0]), score_confusion(confusions[1]))) >= std::abs(observed) - 1e-12)
      ++as_large;
  }
  return {observed, quantile_of(draws, 0.025), quantile_of(draws, 0.975), static_cast<double>(as_large) / (kDraws + 1)};
}

std::string describe_p_value(double p_value) {
  return p_value < 0.001 ? "p < 0.001" : fmt::format("p = {:.3f}", p_value);
}

std::string chance_verdict(const Evaluation& evaluation) {
  const std::string p = describe_p_value(evaluation.p_value);
  const std::string speakers = count_of(evaluation.speakers, "speaker");
  if (evaluation.better_than_chance()) {
    const bool is_slight = evaluation.scores.macro_f1 <= evaluation.majority.macro_f1;
    return phrase("The model is better than chance on {} it had never heard ({}){}.", speakers, p,
                  is_slight ? ", but only just: always answering with the commonest class has as high a macro F1" : "");
  }
  return phrase(
      "The model is not shown to be better than chance on {} it had never heard ({}), so do not read "
      "anything into its confusions.",
      speakers, p);
}

}  // namespace isogloss
