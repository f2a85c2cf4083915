#include "core/eval/class_order.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace isogloss {
namespace {

using Chain = std::vector<std::size_t>;

void append_by_likest_ends(Chain& left, Chain right, const std::vector<std::vector<double>>& likeness) {
  const auto nearest = [&](std::size_t end) {
    return std::max(likeness[end][right.front()], likeness[end][right.back()]);
  };
  if (nearest(left.front()) > nearest(left.back())) std::ranges::reverse(left);
  if (likeness[left.back()][right.back()] > likeness[left.back()][right.front()]) std::ranges::reverse(right);
  left.insert(left.end(), right.begin(), right.end());
}

}  // namespace

std::vector<std::size_t> order_by_similarity(const Confusion& confusion) {
  const std::size_t count = confusion.size();
  std::vector likeness(count, std::vector<double>(count));
  std::vector<std::vector<std::size_t>> chains;
  for (std::size_t one = 0; one < count; ++one) {
    chains.push_back({one});
    for (std::size_t other = 0; other < count; ++other)
      likeness[one][other] = row_share(confusion, one, other) + row_share(confusion, other, one);
  }
  // Average linkage: `totals` holds the summed likeness between chains.
  auto totals = likeness;
  for (std::size_t joins = 1; joins < count; ++joins) {
    double best = -1;
    std::size_t kept = 0;
    std::size_t joined = 0;
    for (std::size_t one = 0; one < count; ++one) {
      for (std::size_t other = one + 1; other < count; ++other) {
        const auto pairs = static_cast<double>(chains[one].size() * chains[other].size());
        if (pairs > 0 && totals[one][other] / pairs > best)
          std::tie(best, kept, joined) = std::tuple(totals[one][other] / pairs, one, other);
      }
    }
    append_by_likest_ends(chains[kept], std::exchange(chains[joined], {}), likeness);
    for (std::size_t other = 0; other < count; ++other)
      totals[other][kept] = totals[kept][other] += totals[joined][other];
  }
  return count == 0 ? std::vector<std::size_t>{} : chains.front();
}

}  // namespace isogloss
