#include "core/eval/probes.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numbers>
#include <numeric>

#include "core/base/error.h"
#include "core/base/random.h"

namespace isogloss {
namespace {

using ProbeTable = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Indices = std::vector<Eigen::Index>;

double normal_tail(double deviations) { return std::erfc(deviations / std::numbers::sqrt2) / 2; }

/// Places with a class and a fold each. A permutation seats the speakers anew, so its folds are as even as the real
/// ones.
struct Seats {
  /// Who really sits in each, as a place among the cases. They are in order of fold.
  CaseIndices cases;
  Indices labels;
  Indices folds;
  /// The label that each of the remaining classes had.
  std::vector<std::size_t> classes;
  /// By fold and class.
  Eigen::ArrayXXf tested;
  Eigen::ArrayXXf taught;
  /// What a right guess in each class adds to the balanced accuracy.
  Eigen::ArrayXd credits;

  Eigen::Index count() const { return std::ssize(cases); }
};

constexpr std::size_t kFewestToProbe = 3;

std::optional<Seats> seat_speakers(std::span<const Case> cases, std::uint32_t seed) {
  std::map<std::size_t, CaseIndices> by_class;
  for (std::size_t index = 0; index < cases.size(); ++index) by_class[cases[index].label].push_back(index);
  std::erase_if(by_class, [](const auto& members) { return members.second.size() < kFewestToProbe; });
  if (by_class.size() < 2) return std::nullopt;

  Seats seats;
  std::vector<Case> kept;
  CaseIndices origins;
  for (const auto& [label, members] : by_class) {
    for (const std::size_t index : members) kept.push_back({cases[index].speaker, seats.classes.size()});
    origins.insert(origins.end(), members.begin(), members.end());
    seats.classes.push_back(label);
  }
  const std::vector<Fold> folds = split_by_speaker(kept, 5, seed);
  seats.tested.setZero(std::ssize(folds), std::ssize(by_class));
  for (Eigen::Index fold = 0; const Fold& parts : folds) {
    for (const std::size_t index : parts.test) {
      seats.cases.push_back(origins[index]);
      seats.folds.push_back(fold);
      ++seats.tested(fold, seats.labels.emplace_back(static_cast<Eigen::Index>(kept[index].label)));
    }
    ++fold;
  }
  const Eigen::ArrayXXf sizes = seats.tested.colwise().sum();
  seats.taught = (sizes.replicate(seats.tested.rows(), 1) - seats.tested).max(1.0F);
  seats.credits = (sizes.transpose().cast<double>() * static_cast<double>(sizes.size())).inverse();
  return seats;
}

/// Gives the balanced accuracy when each seat is taken by the speaker whose real seat is named for it.
using Guesser = std::function<double(const Indices& sitters)>;

Indices first_indices(Eigen::Index count) {
  Indices indices(static_cast<std::size_t>(count));
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

/// Stops as soon as the answer is plain either way (Besag and Clifford, 1991). Where no permutation comes near, the
/// p-value is read from their spread.
Probe test_guesser(const Seats& seats, const Guesser& guess, std::uint32_t seed, const std::stop_token& stop) {
  constexpr double kMostDraws = 1999;
  constexpr double kFewestToExtrapolate = 99;
  constexpr double kEnoughAsGood = 10;
  constexpr double kBeyondDoubt = 1e-6;
  Indices sitters = first_indices(seats.count());
  const double chance = 1.0 / static_cast<double>(seats.classes.size());
  Probe probe{.score = guess(sitters), .chance = chance, .speakers = seats.cases.size()};
  // A rare value leaves nearly all permutations with one score, so their spread is taken as no less than guessing's.
  const double least_variance = chance * chance * (1 - chance) * seats.credits.sum();
  Random random = make_random(seed, Stream::Permutation);
  double draws = 0;
  double as_good = 0;
  double squares = 0;
  double tail = 1;
  while (draws < kMostDraws && (draws < kFewestToExtrapolate || as_good > 0 || tail > kBeyondDoubt)) {
    if (stop.stop_requested()) throw Cancelled();
    std::ranges::shuffle(sitters, random);
    const double score = guess(sitters);
    probe.p_value = kEnoughAsGood / ++draws;
    if (score >= probe.score - 1e-9 && ++as_good >= kEnoughAsGood) return probe;
    squares += (score - chance) * (score - chance);
    tail = normal_tail((probe.score - chance) / std::sqrt(std::max(least_variance, squares / draws)));
  }
  probe.p_value = std::min((as_good + 1) / (draws + 1), as_good > 0 ? 1 : tail);
  return probe;
}

/// Ranks from -1 to 1, so that no one odd recording rules a column. What is not known is 0. No label is looked at.
ProbeTable rank_columns(const Matrix& values, const CaseIndices& rows) {
  ProbeTable ranks = ProbeTable::Zero(std::ssize(rows), static_cast<Eigen::Index>(values.columns()));
  std::vector<std::pair<float, Eigen::Index>> known;
  for (Eigen::Index column = 0; column < ranks.cols(); ++column) {
    known.clear();
    for (Eigen::Index seat = 0; const std::size_t row : rows) {
      const float value = values.row(row)[static_cast<std::size_t>(column)];
      if (!std::isnan(value)) known.emplace_back(value, seat);
      ++seat;
    }
    std::ranges::sort(known, {}, [](const auto& item) { return item.first; });
    for (auto first = known.begin(); first != known.end();) {
      const auto end = std::find_if(first, known.end(), [&](const auto& item) { return item.first != first->first; });
      const float rank =
          static_cast<float>((first - known.begin()) - (known.end() - end)) / static_cast<float>(known.size());
      for (; first != end; ++first) ranks(first->second, column) = rank;
    }
  }
  return ranks;
}

/// Ranks alone would hide a wide gap between two classes, so each value's distance from the mean counts as well.
ProbeTable rank_and_standardise(const Matrix& values, const CaseIndices& rows) {
  if (values.empty()) return {};
  ProbeTable table = Eigen::Map<const ProbeTable>(values.values().data(), static_cast<Eigen::Index>(values.rows()),
                                                  static_cast<Eigen::Index>(values.columns()))(rows, Eigen::all);
  table.rowwise() -= Eigen::RowVectorXf(table.colwise().mean());
  const Eigen::RowVectorXf deviations = table.cwiseAbs2().colwise().mean().cwiseSqrt().cwiseMax(1e-6F);
  return rank_columns(values, rows) + table * deviations.cwiseInverse().asDiagonal() / 2;
}

/// Or else measures that rise and fall together would count many times. The fewer the speakers, the less is undone.
ProbeTable decorrelate(const ProbeTable& table) {
  const auto count = static_cast<float>(table.rows());
  Eigen::MatrixXf covariance = table.transpose() * table / count;
  covariance.diagonal().array() += (0.02F + static_cast<float>(table.cols()) / count) / 3;
  return covariance.llt().matrixL().solve(Eigen::MatrixXf(table.transpose())).transpose();
}

/// The columns whose class means lie furthest apart, best first: all, or up to `count` that come near the best.
Indices telling_columns(const ProbeTable& means, const Eigen::RowVectorXf& sizes, Eigen::Index count) {
  const Eigen::RowVectorXf spread = sizes * means.cwiseAbs2() - (sizes * means).cwiseAbs2() / sizes.sum();
  Indices columns = first_indices(means.cols());
  std::ranges::partial_sort(columns, columns.begin() + count, std::greater(),
                            [&](Eigen::Index column) { return spread(column); });
  columns.resize(static_cast<std::size_t>(count));
  while (count < means.cols() && columns.size() > 1 && spread(columns.back()) < 0.6F * spread(columns.front()))
    columns.pop_back();
  return columns;
}

/// A block of rows for each fold, with a row for each class; and then their sum.
ProbeTable class_sums(const Seats& seats, const ProbeTable& table, const Indices& sitters) {
  const Eigen::Index classes = seats.tested.cols();
  ProbeTable sums = ProbeTable::Zero(seats.tested.size() + classes, table.cols());
  for (std::size_t seat = 0; seat < sitters.size(); ++seat)
    sums.row(seats.folds[seat] * classes + seats.labels[seat]) += table.row(sitters[seat]);
  for (Eigen::Index fold = 0; fold < seats.tested.rows(); ++fold)
    sums.bottomRows(classes) += sums.middleRows(fold * classes, classes);
  return sums;
}

/// Each fold's training speakers choose `most_columns` columns, and give the class means.
double guess_by_means(const Seats& seats, const ProbeTable& table, Eigen::Index most_columns, const Indices& sitters) {
  const Eigen::Index classes = seats.tested.cols();
  const ProbeTable sums = class_sums(seats, table, sitters);
  double score = 0;
  std::size_t seat = 0;
  for (Eigen::Index fold = 0; fold < seats.tested.rows(); ++fold) {
    const Eigen::RowVectorXf sizes = seats.taught.row(fold);
    const ProbeTable all_means =
        sizes.cwiseInverse().asDiagonal() * (sums.bottomRows(classes) - sums.middleRows(fold * classes, classes));
    const Indices columns = telling_columns(all_means, sizes, std::min(most_columns, table.cols()));
    const ProbeTable means = all_means(Eigen::all, columns);
    const auto tested = std::span(sitters).subspan(seat, static_cast<std::size_t>(seats.tested.row(fold).sum()));
    const ProbeTable points = table(Indices(tested.begin(), tested.end()), columns);
    ProbeTable nearness = points * means.transpose();
    nearness.rowwise() -= Eigen::RowVectorXf(means.rowwise().squaredNorm().transpose() / 2);
    for (Eigen::Index row = 0; row < nearness.rows(); ++row, ++seat) {
      Eigen::Index guess = 0;
      nearness.row(row).maxCoeff(&guess);
      if (guess == seats.labels[seat]) score += seats.credits(guess);
    }
  }
  return score;
}

Probe::Clue best_clue(const Seats& seats, const ProbeTable& table) {
  const Eigen::RowVectorXf sizes = seats.tested.colwise().sum();
  const ProbeTable means = sizes.cwiseInverse().asDiagonal() *
                           class_sums(seats, table, first_indices(seats.count())).bottomRows(sizes.size());
  const Eigen::Index column = telling_columns(means, sizes, 1).front();
  Eigen::Index highest = 0;
  means.col(column).maxCoeff(&highest);
  return {static_cast<std::size_t>(column), seats.classes[static_cast<std::size_t>(highest)]};
}

/// For the seats that share one value. Where classes tie, as all do for a value never seen, they share the credit.
double guess_by_value(const Seats& seats, std::span<const std::size_t> sharers, Eigen::ArrayXf& shares) {
  double score = 0;
  for (Eigen::Index fold = 0; fold < seats.tested.rows(); ++fold) {
    const auto is_tested = [&](std::size_t seat) { return seats.folds[seat] == fold; };
    if (std::ranges::none_of(sharers, is_tested)) continue;
    shares.setZero();
    for (const std::size_t seat : sharers) shares(seats.labels[seat]) += is_tested(seat) ? 0.0F : 1.0F;
    shares /= seats.taught.row(fold).transpose();
    const float best = shares.maxCoeff();
    const auto ties = static_cast<double>((shares == best).count());
    for (const std::size_t seat : sharers) {
      if (is_tested(seat) && shares(seats.labels[seat]) == best) score += seats.credits(seats.labels[seat]) / ties;
    }
  }
  return score;
}

}  // namespace

std::optional<Probe> probe_measures(std::span<const Case> cases, const Matrix& measures, const Matrix& candidates,
                                    std::uint32_t seed, const std::stop_token& stop) {
  constexpr Eigen::Index kChosenCandidates = 3;
  const auto seats = seat_speakers(cases, seed);
  if (!seats) return std::nullopt;
  const ProbeTable together = decorrelate(rank_columns(measures, seats->cases));
  const ProbeTable apart = rank_and_standardise(candidates, seats->cases);
  const auto by_measures = [&](const Indices& sitters) {
    return guess_by_means(*seats, together, together.cols(), sitters);
  };
  const auto by_candidates = [&](const Indices& sitters) {
    return candidates.empty() ? -1 : guess_by_means(*seats, apart, kChosenCandidates, sitters);
  };
  // The permutations take the better of the two as well, so the choice costs the test nothing in honesty.
  Probe probe = test_guesser(
      *seats, [&](const Indices& sitters) { return std::max(by_measures(sitters), by_candidates(sitters)); }, seed,
      stop);
  if (by_candidates(first_indices(seats->count())) >= std::lerp(probe.chance, probe.score, 0.8))
    probe.clue = best_clue(*seats, apart);
  return probe;
}

std::optional<Probe> probe_values(std::span<const Case> cases, std::span<const std::size_t> values, std::uint32_t seed,
                                  const std::stop_token& stop) {
  const auto seats = seat_speakers(cases, seed);
  if (!seats) return std::nullopt;
  std::vector<std::vector<std::size_t>> sharers(std::ranges::max(values) + 1);
  Eigen::ArrayXf shares(seats->tested.cols());
  const auto guess = [&](const Indices& sitters) {
    for (auto& group : sharers) group.clear();
    for (std::size_t seat = 0; seat < sitters.size(); ++seat)
      sharers[values[seats->cases[static_cast<std::size_t>(sitters[seat])]]].push_back(seat);
    double score = 0;
    for (const auto& group : sharers) score += guess_by_value(*seats, group, shares);
    return score;
  };
  return test_guesser(*seats, guess, seed, stop);
}

SpeakerScore score_speakers(std::span<const Outcome> outcomes) {
  struct Tally {
    double right = 0;
    double all = 0;
  };
  std::map<std::size_t, std::map<std::size_t, Tally>> by_class_and_speaker;
  for (const Outcome& outcome : outcomes) {
    Tally& own = by_class_and_speaker[outcome.truth][outcome.speaker];
    own.right += outcome.predicted == outcome.truth ? 1 : 0;
    ++own.all;
  }
  const auto classes = static_cast<double>(by_class_and_speaker.size());
  SpeakerScore score;
  for (const auto& [label, speakers] : by_class_and_speaker) {
    const auto count = static_cast<double>(speakers.size());
    double right = 0;
    for (const auto& [speaker, own] : speakers) right += own.right / own.all;
    const double tempered = (right + 1) / (count + 2);  // A few speakers who are all right prove no certainty.
    score.value += right / count / classes;
    score.variance += tempered * (1 - tempered) / count / (classes * classes);
  }
  return score;
}

double p_value_of_drop(SpeakerScore higher, SpeakerScore lower) {
  return normal_tail((higher.value - lower.value) / std::sqrt(higher.variance + lower.variance));
}

std::vector<double> holm_corrected(std::span<const double> p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) { return p_values[index]; });
  std::vector<double> corrected(p_values.size());
  double highest = 0;
  for (std::size_t left = order.size(); const std::size_t index : order) {
    highest = std::max(highest, std::min(1.0, static_cast<double>(left--) * p_values[index]));
    corrected[index] = highest;
  }
  return corrected;
}

}  // namespace isogloss
