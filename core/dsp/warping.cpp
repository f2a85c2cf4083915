#include "core/dsp/warping.h"

#include <Eigen/Core>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/base/for_each_cpu.h"

namespace isogloss {
namespace {

constexpr std::size_t kLevelRatio = 4;
constexpr std::size_t kLongestCoarsest = 64;
/// How far, in coarse steps, a fine path may stray from the coarse one.
constexpr std::size_t kPathSlack = 2;
/// Costs are logarithmic, so that a cough or a wrong word counts for little more than a wrong vowel.
constexpr float kCostGain = 50;

/// The cells of one row from `first` up to `end`.
struct BandRow {
  std::size_t first = 0;
  std::size_t end = 0;
};
using WarpBand = std::vector<BandRow>;

struct WarpPath {
  WarpBand cells;
  double cost = 0;
};

ISOGLOSS_FOR_EACH_CPU void write_products(std::span<const std::int16_t> row, float scale, const Directions& columns,
                                          std::size_t first, std::span<float> cosines) {
  for (std::size_t cell = 0; cell < cosines.size(); ++cell) {
    const auto column = columns.row(first + cell);
    int product = 0;
    for (std::size_t index = 0; index < row.size(); ++index) product += row[index] * column[index];
    cosines[cell] = static_cast<float>(product) * scale * columns.scale(first + cell);
  }
}

ISOGLOSS_FOR_EACH_CPU void write_costs(std::span<const std::int16_t> row, float scale, const Directions& columns,
                                       std::size_t first, std::span<float> costs) {
  write_products(row, scale, columns, first, costs);
  Eigen::Map<Eigen::ArrayXf> cosines(costs.data(), std::ssize(costs));
  cosines = (1 + kCostGain * (1 - cosines).max(0)).log();
}

/// A diagonal step counts twice, so every path has the same weight: the sum of the two lengths.
WarpPath best_path(const Directions& rows, const Directions& columns, const WarpBand& band) {
  // A cell's step has a bit for each way into it that beats those below. With neither, the path came across.
  constexpr int kDown = 1;
  constexpr int kDiagonal = 2;
  constexpr double kNever = std::numeric_limits<double>::infinity();
  std::vector<std::int16_t> steps;
  std::vector<std::size_t> first_steps(band.size());
  // The least cost to each cell of the row in hand, or of the row above where this one has not come yet.
  std::vector totals(columns.size(), kNever);
  std::vector<std::int16_t> widened;
  std::vector<float> costs;
  for (std::size_t row = 0; row < band.size(); ++row) {
    const auto [first, end] = band[row];
    widened.assign(rows.row(row).begin(), rows.row(row).end());
    costs.resize(end - first);
    write_costs(widened, rows.scale(row), columns, first, costs);
    first_steps[row] = steps.size();
    steps.resize(steps.size() + costs.size());
    double corner = row == 0 ? 0 : kNever;
    if (row > 0 && first > band[row - 1].first) corner = totals[first - 1];
    double left = kNever;
    for (std::size_t cell = 0; cell < costs.size(); ++cell) {
      const double above = totals[first + cell];
      const double diagonal = corner + costs[cell];
      steps[first_steps[row] + cell] =
          static_cast<std::int16_t>((above < left ? kDown : 0) | (diagonal <= std::min(above, left) ? kDiagonal : 0));
      const double from_last_row = std::min(diagonal, above);
      totals[first + cell] = left = std::min(from_last_row, left) + costs[cell];
      corner = above;
    }
  }

  WarpPath path{.cells = WarpBand(band.size()), .cost = totals.back()};
  std::size_t column = columns.size() - 1;
  for (std::size_t row = band.size(); row-- > 0;) {
    const auto step = [&] { return steps[first_steps[row] + column - band[row].first]; };
    path.cells[row].end = column + 1;
    while (step() == 0) --column;
    path.cells[row].first = column;
    if (step() >= kDiagonal) --column;
  }
  return path;
}

WarpBand band_around(const WarpBand& coarse, std::size_t rows, std::size_t columns) {
  WarpBand band(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t middle = row / kLevelRatio;
    const std::size_t first = coarse[middle - std::min(middle, kPathSlack)].first;
    const std::size_t end = coarse[std::min(middle + kPathSlack, coarse.size() - 1)].end;
    band[row] = {kLevelRatio * (first - std::min(first, kPathSlack)),
                 std::min(kLevelRatio * (end + kPathSlack), columns)};
  }
  return band;
}

/// The best way to bring the query, as far as it has come, to one frame of the sequence.
struct PartialMatch {
  float cost = 0;
  Match match;
};

/// Each frame of the query stays on the last one's frame, or moves on by up to three.
PartialMatch best_predecessor(std::span<const PartialMatch> before, std::size_t frame, float weight) {
  constexpr std::array kStepCosts{0.02F, 0.0F, 0.02F, 0.04F};
  PartialMatch best{.cost = std::numeric_limits<float>::infinity()};
  for (std::size_t step = 0; step < std::min(kStepCosts.size(), frame + 1); ++step) {
    const float cost = before[frame - step].cost + weight * kStepCosts[step];
    if (cost < best.cost) best = {cost, before[frame - step].match};
  }
  return best;
}

}  // namespace

void write_cosines(const Directions& rows, std::size_t row, const Directions& columns, std::span<float> cosines) {
  const std::vector<std::int16_t> widened(rows.row(row).begin(), rows.row(row).end());
  write_products(widened, rows.scale(row), columns, 0, cosines);
}

std::vector<Match> find_matches(const Directions& source, FrameRange word, const Directions& sequence,
                                std::size_t most) {
  // Neighbours that match tell a short word from others like it. Those that do not match all cost the same.
  constexpr std::size_t kNeighbours = 8;
  constexpr float kNeighbourWeight = 0.5F;
  constexpr float kLeastNeighbourCosine = 0.25F;
  std::vector<PartialMatch> before(sequence.size());
  std::vector<PartialMatch> after(sequence.size());
  std::vector<float> cosines(sequence.size());
  const std::size_t end = std::min(word.end + kNeighbours, source.size());
  for (std::size_t row = word.first - std::min(word.first, kNeighbours); row < end; ++row) {
    write_cosines(source, row, sequence, cosines);
    const bool is_word = word.first <= row && row < word.end;
    for (std::size_t frame = 0; frame < after.size(); ++frame) {
      auto& [cost, match] = after[frame] = best_predecessor(before, frame, is_word ? 1 : kNeighbourWeight);
      cost -= is_word ? cosines[frame] : kNeighbourWeight * std::max(cosines[frame], kLeastNeighbourCosine);
      if (!is_word) continue;
      if (row == word.first) match.frames.first = frame;
      match.frames.end = frame + 1;
      match.likeness += cosines[frame] / static_cast<float>(word.end - word.first);
    }
    std::swap(before, after);
  }

  std::vector<Match> matches;
  while (matches.size() < most && !before.empty()) {
    const FrameRange taken = matches.emplace_back(std::ranges::min(before, {}, &PartialMatch::cost).match).frames;
    std::erase_if(before, [&](const PartialMatch& other) {
      return other.match.frames.first < taken.end && taken.first < other.match.frames.end;
    });
  }
  return matches;
}

Warpable::Warpable(Directions sequence) {
  levels_.push_back(std::move(sequence));
  while (levels_.back().size() > kLongestCoarsest) levels_.push_back(levels_.back().pooled(kLevelRatio));
}

double Warpable::distance_to(const Warpable& other) const {
  WarpPath path;
  for (std::size_t level = std::min(levels_.size(), other.levels_.size()); level-- > 0;) {
    const Directions& rows = levels_[level];
    const Directions& columns = other.levels_[level];
    path = best_path(rows, columns,
                     path.cells.empty() ? WarpBand(rows.size(), {.end = columns.size()})
                                        : band_around(path.cells, rows.size(), columns.size()));
  }
  return path.cost / std::log(1 + kCostGain) / static_cast<double>(sequence().size() + other.sequence().size());
}

}  // namespace isogloss
