#include "core/ml/encoders/moments.h"

namespace isogloss::ml {
namespace {

Tensor normalise_frames(const Tensor& states) { return torch::layer_norm(states.to(torch::kFloat32), states.size(-1)); }

}  // namespace

void Moments::add(const Tensor& states) {
  constexpr std::int64_t kCorrelatedChannels = 256;  // More score no better, and the statistics grow as the square.
  const Tensor normalised = normalise_frames(states);
  const Tensor correlated = normalised.slice(2, 0, kCorrelatedChannels);
  count_ += static_cast<double>(states.size(1));
  sums_ = sums_ + normalised.sum(1).to(torch::kCPU, torch::kFloat64);
  squares_ = squares_ + normalised.square().sum(1).to(torch::kCPU, torch::kFloat64);
  products_ = products_ + correlated.mT().bmm(correlated).to(torch::kCPU, torch::kFloat64);
}

Moments::Statistics Moments::statistics() const {
  const std::int64_t channels = products_.size(1);
  const Tensor mean = sums_ / std::max(count_, 1.0);
  const Tensor deviation = ((squares_ / std::max(count_, 1.0) - mean.square()).clamp_min(0) + 1e-6).sqrt();
  const auto outer = [&](const Tensor& values) {
    return values.slice(1, 0, channels).unsqueeze(2) * values.slice(1, 0, channels).unsqueeze(1);
  };
  const Tensor correlation = ((products_ / std::max(count_, 1.0) - outer(mean)) / outer(deviation)).to(torch::kFloat32);
  const auto [eigenvalues, eigenvectors] = torch::linalg_eigh(correlation);
  const Tensor pairs = torch::triu_indices(channels, channels, 1);
  return {.mean = mean.to(torch::kFloat32),
          .deviation = deviation.to(torch::kFloat32),
          .correlation = correlation,
          .eigenvalues = eigenvalues.clamp_min(0) + 0.1,
          .eigenvectors = eigenvectors,
          .above_diagonal = pairs[0] * channels + pairs[1]};
}

Tensor Moments::summary() const {
  const Statistics all = statistics();
  const Tensor logarithm = (all.eigenvectors * all.eigenvalues.log().unsqueeze(1)).bmm(all.eigenvectors.mT());
  const Tensor rows = logarithm.flatten(1).index_select(1, all.above_diagonal);
  const Tensor plain = torch::cat({all.mean, all.deviation}).view({1, -1});
  return torch::cat({rows, torch::constant_pad_nd(plain, {0, rows.size(1) - plain.size(1)})});
}

Tensor Moments::influence(const Tensor& slopes, const Tensor& states) const {
  const Statistics all = statistics();
  const std::int64_t layers = states.size(0);
  Tensor on_logarithm = torch::zeros(all.correlation.sizes());
  on_logarithm.flatten(1).index_copy_(1, all.above_diagonal, slopes.narrow(0, 0, layers) / 2);
  on_logarithm = on_logarithm + on_logarithm.mT();

  // The derivative of a matrix function, after Daleckii and Krein. Autograd's fails where two eigenvalues are equal.
  const Tensor down = all.eigenvalues.unsqueeze(2);
  const Tensor across = all.eigenvalues.unsqueeze(1);
  const Tensor divided =
      torch::where((down - across).abs() < 1e-3 * down, 2 / (down + across), (down / across).log() / (down - across));
  const Tensor& basis = all.eigenvectors;
  const Tensor on_correlation = basis.bmm(basis.mT().bmm(on_logarithm).bmm(basis) * divided).bmm(basis.mT());

  const Tensor standard = (normalise_frames(states) - all.mean.unsqueeze(1)) / all.deviation.unsqueeze(1);
  const Tensor correlated = standard.slice(2, 0, basis.size(1));
  const Tensor on_variance = (on_correlation * all.correlation).sum(1, true);
  const Tensor on_plain =
      torch::constant_pad_nd(slopes[layers], {0, 2 * all.mean.numel() - slopes.size(1)}).view({2, layers, 1, -1}) *
      all.deviation.unsqueeze(1);
  return (((correlated.bmm(on_correlation) - correlated * on_variance) * correlated).sum({0, 2}) +
          (standard * on_plain[0] + (standard.square() - 1) / 2 * on_plain[1]).sum({0, 2})) /
         count_;
}

}  // namespace isogloss::ml
