#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <set>

#include "core/base/random.h"
#include "core/base/time_remaining.h"
#include "core/eval/calibration.h"
#include "core/eval/class_order.h"
#include "core/eval/evaluation.h"
#include "core/eval/splits.h"

namespace isogloss::test {
namespace {

TEST(Metrics, GiveTheDarePapersFigures) {
  const Confusion confusion{{6, 0, 1, 1, 2}, {0, 5, 0, 3, 2}, {0, 1, 5, 0, 4}, {1, 0, 2, 3, 4}, {1, 1, 1, 0, 7}};
  const Scores scores = score_confusion(confusion);
  EXPECT_DOUBLE_EQ(scores.accuracy, 0.52);
  EXPECT_NEAR(scores.macro_f1, 0.5234, 0.00005);
  EXPECT_DOUBLE_EQ(scores.classes[0].precision, 0.75);
  EXPECT_DOUBLE_EQ(scores.classes[0].recall, 0.6);
}

TEST(Metrics, WeighUnequalClassesAsScikitLearnDoes) {
  const Confusion confusion{{8, 2}, {1, 1}};
  const Scores scores = score_confusion(confusion);
  EXPECT_DOUBLE_EQ(scores.balanced_accuracy, 0.65);
  EXPECT_DOUBLE_EQ(scores.weighted_f1, (10 * 16.0 / 19 + 2 * 0.4) / 12);
  EXPECT_DOUBLE_EQ(scores.weighted_precision, (10 * 8.0 / 9 + 2.0 / 3) / 12);
  const Scores majority = score_confusion(majority_confusion(confusion));
  EXPECT_DOUBLE_EQ(majority.accuracy, 10.0 / 12);
  EXPECT_DOUBLE_EQ(majority.macro_f1, 10.0 / 22);
}

/// Classes of very different sizes. Some speakers have several classes, and some labels are accepted suggestions.
std::vector<Case> random_cases(Random& random) {
  std::vector<Case> cases;
  const std::size_t classes = 2 + random_index(random, 5);
  std::size_t speaker = 0;
  for (std::size_t label = 0; label < classes; ++label) {
    for (std::size_t left = 3 + random_index(random, 30); left > 0; --left, ++speaker) {
      cases.push_back({speaker, label});
      while (random_index(random, 2) == 0) {
        cases.push_back({speaker, random_index(random, 9) == 0 ? random_index(random, classes) : label,
                         random_index(random, 6) != 0});
      }
    }
  }
  std::ranges::shuffle(cases, random);
  return cases;
}

void expect_sound(const std::vector<Case>& cases, const Fold& fold) {
  std::map<std::size_t, const CaseIndices*> part_of_speaker;
  for (const CaseIndices* part : {&fold.training, &fold.validation, &fold.test}) {
    for (const std::size_t index : *part) {
      ASSERT_EQ(part_of_speaker.emplace(cases[index].speaker, part).first->second, part);
      ASSERT_TRUE(cases[index].is_truth || part == &fold.training);
    }
  }
  EXPECT_FALSE(fold.training.empty());
}

TEST(Splits, NeverPutASpeakerOnBothSidesAndTestEveryCaseOnce) {
  for (std::uint32_t seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto cases = random_cases(random);
    const std::size_t count = 1 + random_index(random, 10);
    std::vector<int> times_tested(cases.size());
    for (Fold& fold : split_by_speaker(cases, count, seed)) {
      hold_out_validation(cases, fold, seed);
      fold.training = cap_classes(cases, fold.training, 1 + random_index(random, 40), seed);
      expect_sound(cases, fold);
      for (const std::size_t index : fold.test) ++times_tested[index];
    }
    for (std::size_t index = 0; count > 1 && index < cases.size(); ++index)
      ASSERT_EQ(times_tested[index], cases[index].is_truth ? 1 : 0);
  }
}

std::vector<Case> one_case_each(const std::vector<std::size_t>& class_sizes) {
  std::vector<Case> cases;
  for (std::size_t label = 0; label < class_sizes.size(); ++label) {
    for (std::size_t n = 0; n < class_sizes[label]; ++n) cases.push_back({cases.size(), label});
  }
  return cases;
}

std::vector<std::size_t> sizes_of(const std::vector<Case>& cases, const CaseIndices& part) {
  std::vector<std::size_t> sizes(cases.back().label + 1);
  for (const std::size_t index : part) ++sizes[cases[index].label];
  return sizes;
}

TEST(Splits, OneFoldIsEightyTenTenInEachClass) {
  const auto cases = one_case_each({100, 30});
  auto folds = split_by_speaker(cases, 1, 1);
  ASSERT_EQ(folds.size(), 1U);
  hold_out_validation(cases, folds[0], 1);
  EXPECT_THAT(sizes_of(cases, folds[0].training), testing::ElementsAre(80, 24));
  EXPECT_THAT(sizes_of(cases, folds[0].validation), testing::ElementsAre(10, 3));
  EXPECT_THAT(sizes_of(cases, folds[0].test), testing::ElementsAre(10, 3));
}

TEST(Splits, FollowTheSeed) {
  const auto cases = one_case_each({20, 20});
  EXPECT_EQ(split_by_speaker(cases, 5, 7)[0].test, split_by_speaker(cases, 5, 7)[0].test);
  EXPECT_NE(split_by_speaker(cases, 5, 7)[0].test, split_by_speaker(cases, 5, 8)[0].test);
}

TEST(Splits, UndersamplingCutsTheTwoLargestToTheThird) {
  const auto cases = one_case_each({400, 10, 130, 80});
  CaseIndices all(cases.size());
  std::iota(all.begin(), all.end(), 0);
  EXPECT_THAT(sizes_of(cases, cap_classes(cases, all, undersampling_cap(cases, all), 1)),
              testing::ElementsAre(80, 10, 80, 80));
}

/// Each speaker has `takes` recordings that are all right or all wrong.
std::vector<Outcome> outcomes_of(std::size_t speakers, std::size_t takes,
                                 const std::function<bool(std::size_t)>& is_right) {
  std::vector<Outcome> outcomes;
  for (std::size_t speaker = 0; speaker < speakers; ++speaker) {
    outcomes.insert(outcomes.end(), takes, {speaker, speaker % 2, is_right(speaker) ? speaker % 2 : 1 - speaker % 2});
  }
  return outcomes;
}

TEST(Evaluation, IntervalsCountSpeakersNotRecordings) {
  for (const std::size_t takes : {1U, 10U}) {
    const Evaluation result = evaluate(outcomes_of(100, takes, [](std::size_t speaker) { return speaker < 80; }), 2, 1);
    // 0.8 ± 1.96 · √(0.8 · 0.2 / 100)
    EXPECT_NEAR(result.low.accuracy, 0.72, 0.015);
    EXPECT_NEAR(result.high.accuracy, 0.88, 0.015);
    EXPECT_TRUE(result.better_than_chance());
  }
}

TEST(Evaluation, ManyTakesOfFewSpeakersProveLittle) {
  const Evaluation result = evaluate(outcomes_of(4, 50, [](std::size_t) { return true; }), 2, 1);
  EXPECT_NEAR(result.p_value, 1.0 / 6, 0.03);
  EXPECT_THAT(chance_verdict(result), testing::HasSubstr("not shown to be better than chance"));
}

TEST(Evaluation, SaysWhenBetterThanChanceIsStillNoUse) {
  const Evaluation result{
      .scores = {.macro_f1 = 0.05}, .majority = {.macro_f1 = 0.07}, .speakers = 900, .p_value = 0.01};
  EXPECT_THAT(chance_verdict(result), testing::HasSubstr("only just"));
}

TEST(Evaluation, GuessingIsCalledBetterThanChanceOneTimeInTwenty) {
  Random random(1);
  int called_better = 0;
  for (std::uint32_t trial = 0; trial < 200; ++trial) {
    called_better += evaluate(outcomes_of(40, 3, [&](std::size_t) { return random_index(random, 2) == 0; }), 2, trial)
                             .better_than_chance()
                         ? 1
                         : 0;
  }
  EXPECT_GE(called_better, 1);
  EXPECT_LE(called_better, 16);
}

TEST(Evaluation, PairingShowsASmallSteadyGainThatTheIntervalsHide) {
  const auto worse = outcomes_of(200, 1, [](std::size_t speaker) { return speaker < 120; });
  const auto better = outcomes_of(200, 1, [](std::size_t speaker) { return speaker < 130; });
  ASSERT_LT(evaluate(better, 2, 1).low.accuracy, evaluate(worse, 2, 1).scores.accuracy);
  const Difference gain = paired_difference(worse, better, 2, &Scores::accuracy, 1);
  EXPECT_NEAR(gain.value, 0.05, 1e-9);
  EXPECT_NEAR(gain.low, 0.02, 0.006);
  EXPECT_LT(gain.p_value, 0.01);
  EXPECT_EQ(paired_difference(worse, worse, 2, &Scores::accuracy, 1).p_value, 1);
}

TEST(ClassOrder, PutsClassesThatAreConfusedSideBySide) {
  // A chain: 0 with 3, 3 with 1, 1 with 2.
  const auto order = order_by_similarity({{5, 0, 0, 4}, {0, 5, 4, 1}, {0, 4, 5, 0}, {4, 1, 0, 5}});
  EXPECT_THAT(order, testing::AnyOf(testing::ElementsAre(0, 3, 1, 2), testing::ElementsAre(2, 1, 3, 0)));
}

TEST(Calibration, UndoesOverconfidence) {
  Random random(1);
  std::vector<ScoredCase> cases;
  for (int n = 0; n < 3000; ++n) {
    const float log_odds = random_between(random, -3, 3);
    cases.push_back({{0, 4 * log_odds}, random_between(random, 0, 1) < 1 / (1 + std::exp(-log_odds)) ? 1U : 0U});
  }
  const double temperature = fit_temperature(cases);
  EXPECT_NEAR(temperature, 4, 0.4);
  const auto error_at = [&](double chosen) {
    auto scaled = cases;
    for (ScoredCase& item : scaled) item.scores = softmax(item.scores, chosen);
    return calibration_error(scaled);
  };
  EXPECT_GT(error_at(1), 0.12);
  EXPECT_LT(error_at(temperature), 0.03);
}

TEST(Calibration, AFewRightAnswersDoNotMakeItCertain) {
  const std::vector<ScoredCase> cases(3, {{2, 0}, 0});
  EXPECT_NEAR(softmax(cases[0].scores, fit_temperature(cases))[0], 0.8, 0.01);
}

TEST(TimeRemaining, ExtrapolatesWithinAStage) {
  using namespace std::chrono_literals;
  TimeRemaining remaining;
  const TimeRemaining::Clock::time_point start;
  EXPECT_FALSE(remaining.update("a", 0, start));
  EXPECT_EQ(remaining.update("a", 0.25, start + 10s), 30);
  EXPECT_FALSE(remaining.update("b", 0.5, start + 20s));
  EXPECT_EQ(describe_duration(4830), "1 h 21 min");
}

}  // namespace
}  // namespace isogloss::test
