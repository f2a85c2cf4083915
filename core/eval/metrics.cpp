#include "core/eval/metrics.h"

#include <algorithm>
#include <numeric>

namespace isogloss {
namespace {

double ratio(double part, std::size_t whole) { return whole == 0 ? 0 : part / static_cast<double>(whole); }
std::size_t row_total(const std::vector<std::size_t>& row) { return std::reduce(row.begin(), row.end()); }

}  // namespace

Confusion empty_confusion(std::size_t classes) { return {classes, std::vector<std::size_t>(classes)}; }

Scores score_confusion(const Confusion& confusion) {
  Scores scores;
  std::size_t cases = 0;
  std::size_t occurring = 0;
  std::size_t involved = 0;
  for (std::size_t label = 0; label < confusion.size(); ++label) {
    const auto right = static_cast<double>(confusion[label][label]);
    const std::size_t support = row_total(confusion[label]);
    std::size_t predicted = 0;
    for (const auto& row : confusion) predicted += row[label];
    const ClassScores& added = scores.classes.emplace_back(ClassScores{.precision = ratio(right, predicted),
                                                                       .recall = ratio(right, support),
                                                                       .f1 = ratio(2 * right, support + predicted),
                                                                       .support = support});
    cases += support;
    occurring += support > 0 ? 1 : 0;
    involved += support + predicted > 0 ? 1 : 0;
    scores.accuracy += right;
    scores.balanced_accuracy += added.recall;
    scores.macro_f1 += added.f1;
    scores.weighted_precision += added.precision * static_cast<double>(support);
    scores.weighted_f1 += added.f1 * static_cast<double>(support);
  }
  scores.accuracy = ratio(scores.accuracy, cases);
  scores.balanced_accuracy = ratio(scores.balanced_accuracy, occurring);
  scores.macro_f1 = ratio(scores.macro_f1, involved);
  scores.weighted_precision = ratio(scores.weighted_precision, cases);
  scores.weighted_recall = scores.accuracy;  // The supports cancel.
  scores.weighted_f1 = ratio(scores.weighted_f1, cases);
  return scores;
}

double row_share(const Confusion& confusion, std::size_t truth, std::size_t predicted) {
  return ratio(static_cast<double>(confusion[truth][predicted]), row_total(confusion[truth]));
}

Confusion majority_confusion(const Confusion& confusion) {
  const auto commonest =
      static_cast<std::size_t>(std::ranges::max_element(confusion, {}, row_total) - confusion.begin());
  Confusion result = empty_confusion(confusion.size());
  for (std::size_t label = 0; label < confusion.size(); ++label) result[label][commonest] = row_total(confusion[label]);
  return result;
}

}  // namespace isogloss
