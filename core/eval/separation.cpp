#include "core/eval/separation.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>

#include <algorithm>

#include "core/base/parallel.h"
#include "core/base/phrase.h"
#include "core/base/random.h"

namespace isogloss {
namespace {

constexpr Eigen::Index kGroupShuffles = 999;

/// What gives each speaker's held-out score from the others' labels. It is the same for any labels, which makes
/// shuffling them cheap.
Eigen::MatrixXf held_out_weights(const Matrix& vectors) {
  using Rows = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const auto count = static_cast<Eigen::Index>(vectors.rows());
  Rows centred = Eigen::Map<const Rows>(vectors.values().data(), count, static_cast<Eigen::Index>(vectors.columns()));
  centred.rowwise() -= centred.colwise().mean().eval();
  Eigen::MatrixXf kernel = centred * centred.transpose();
  kernel.diagonal().array() += kernel.diagonal().mean() + 1e-9F;
  Eigen::MatrixXf weights = kernel.llt().solve(Eigen::MatrixXf::Identity(count, count));
  weights = (-weights.diagonal().cwiseInverse()).eval().asDiagonal() * weights;
  weights.diagonal().setZero();
  // The others' labels are taken less their own mean, which would otherwise give away the one that is held out.
  weights.colwise() -= (weights.rowwise().sum() / static_cast<float>(count - 1)).eval();
  weights.diagonal().setZero();
  return weights;
}

struct RankSum {
  double area = 0.5;
  /// Above chance, in standard errors, so that things that few speakers said count for less.
  double deviations = 0;
};

RankSum rank_sum(const Eigen::Ref<const Eigen::VectorXf>& scores, const Eigen::Ref<const Eigen::VectorXf>& labels) {
  std::vector<std::pair<float, bool>> ranked(static_cast<std::size_t>(scores.size()));
  // Of equal scores, the second group's come first, and so get no credit.
  for (Eigen::Index row = 0; row < scores.size(); ++row)
    ranked[static_cast<std::size_t>(row)] = {scores[row], labels[row] == 0};
  std::ranges::sort(ranked);
  double firsts = 0;
  double wins = 0;
  for (const auto& [score, is_first] : ranked) is_first ? firsts += 1 : wins += firsts;
  const double pairs = firsts * (static_cast<double>(ranked.size()) - firsts);
  if (pairs == 0) return {};
  return {wins / pairs, (wins / pairs - 0.5) * std::sqrt(12 * pairs / static_cast<double>(ranked.size() + 1))};
}

}  // namespace

std::vector<Separation> separate_groups(std::span<const std::size_t> groups, std::size_t things,
                                        const std::function<Sayings(std::size_t)>& sayings_of, std::uint32_t seed,
                                        const Monitor& monitor) {
  // The true labels, and then each shuffle.
  Eigen::MatrixXf labels(std::ssize(groups), kGroupShuffles + 1);
  std::vector order(groups.begin(), groups.end());
  Random random = make_random(seed, Stream::Permutation);
  for (auto column : labels.colwise()) {
    std::ranges::transform(order, column.begin(), [](std::size_t group) { return static_cast<float>(group); });
    std::ranges::shuffle(order, random);
  }

  std::vector<Separation> separations(things);
  Eigen::ArrayXXd deviations(labels.cols(), static_cast<Eigen::Index>(things));
  parallel_for(things, monitor, phrase("Testing each word"), [&](std::size_t thing) {
    const Sayings sayings = sayings_of(thing);
    const Eigen::MatrixXf said = labels(sayings.speakers, Eigen::all);
    const Eigen::MatrixXf scores = held_out_weights(sayings.vectors) * said;
    for (Eigen::Index shuffle = 0; shuffle < said.cols(); ++shuffle) {
      const RankSum sum = rank_sum(scores.col(shuffle), said.col(shuffle));
      deviations(shuffle, static_cast<Eigen::Index>(thing)) = sum.deviations;
      if (shuffle == 0) separations[thing].area = sum.area;
    }
  });
  if (things == 0) return separations;
  const Eigen::ArrayXd best = deviations.rowwise().maxCoeff();
  for (std::size_t thing = 0; thing < things; ++thing) {
    const auto as_good = (best >= deviations(0, static_cast<Eigen::Index>(thing)) - 1e-9).count();
    separations[thing].p_value = static_cast<double>(as_good) / static_cast<double>(best.size());
  }
  return separations;
}

}  // namespace isogloss
