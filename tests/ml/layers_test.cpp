#include <gtest/gtest.h>
#include <torch/utils.h>

#include "core/ml/layers/dropout.h"
#include "core/ml/layers/statistics_pool.h"
#include "core/ml/runtime/optimisers.h"
#include "tests/ml/relative_error.h"

namespace isogloss::test {
namespace {

using ml::Tensor;

TEST(Dropout, DropsItsShareAnewEachTimeAndTheSameValuesOfTheGradient) {
  torch::manual_seed(1);
  const Tensor input = torch::ones({300, 701}).requires_grad_();
  const Tensor output = ml::drop_out(input, 0.25, true);
  output.sum().backward();
  EXPECT_TRUE(input.grad().equal(output));
  const auto share = [](const Tensor& truths) { return truths.to(torch::kFloat32).mean().item<double>(); };
  EXPECT_NEAR(share(output == 0), 0.25, 0.005);
  EXPECT_NEAR(output.mean().item<double>(), 1, 0.005);
  EXPECT_NEAR(share(output + output.roll(1) == 0), 0.25 * 0.25, 0.003);
  EXPECT_NEAR(share(output + ml::drop_out(input, 0.25, true) == 0), 0.25 * 0.25, 0.003);
  EXPECT_TRUE(ml::drop_out(input, 0.25, false).equal(input));
}

TEST(StatisticsPool, EqualsThePlainOperationsInOutputsAndGradients) {
  torch::manual_seed(1);
  const Tensor input = (torch::randn({3, 11, 5}) + 1).requires_grad_();
  input.detach().select(2, 0).fill_(2);  // A constant channel has no deviation to differentiate.
  const Tensor plain = input.detach().clone().requires_grad_();
  const Tensor output = ml::pool_statistics(input);
  const Tensor expected = torch::cat({plain.mean(1), plain.var(1, false).clamp_min(1e-4).sqrt()}, 1);
  const Tensor gradient = torch::randn_like(output);
  output.backward(gradient);
  expected.backward(gradient);
  EXPECT_LT(relative_error(output, expected), 1e-5);
  EXPECT_LT(relative_error(input.grad(), plain.grad()), 1e-5);
}

TEST(Muon, MovesAboutEquallyFarInStrongAndWeakDirections) {
  const Tensor weights = torch::zeros({2, 3}).requires_grad_();
  ml::Muon optimiser({weights}, 0, torch::kFloat32);
  (100 * weights[0][0] + weights[1][1]).backward();
  optimiser.step(1);
  EXPECT_NEAR(weights[0][0].item<float>(), -1, 0.35);
  EXPECT_NEAR(weights[1][1].item<float>(), -1, 0.35);
  EXPECT_EQ(weights[0][1].item<float>(), 0);
}

TEST(Muon, MovesAsFarByItsKernelAsByPlainProducts) {
  torch::manual_seed(1);
  const Tensor gradient = torch::randn({32, 96});
  // A row of zeros changes nothing, but gives a shape that the kernel does not take.
  const auto move = [&](std::int64_t added_rows, torch::ScalarType format) {
    const Tensor weights = torch::zeros({32 + added_rows, 96}).requires_grad_();
    ml::Muon optimiser({weights}, 0, format);
    (weights.slice(0, 0, 32) * gradient).sum().backward();
    optimiser.step(1);
    return weights.slice(0, 0, 32);
  };
  EXPECT_LT(relative_error(move(0, torch::kFloat32), move(1, torch::kFloat32)), 1e-4);
  EXPECT_LT(relative_error(move(0, torch::kBFloat16), move(1, torch::kFloat32)), 0.06);
}

/// Where three steps down the slope of x² lead from 1.
template <class Optimiser>
float descend(double learning_rate, auto... settings) {
  const Tensor x = torch::ones(1).requires_grad_();
  Optimiser optimiser({x}, settings...);
  for (int step = 0; step < 3; ++step) {
    x.square().sum().backward();
    optimiser.step(learning_rate);
  }
  return x.item<float>();
}

TEST(Optimisers, MatchPyTorch) {
  EXPECT_NEAR(descend<ml::Adadelta>(1), 0.995712, 2e-6);
  EXPECT_NEAR(descend<ml::Adam>(0.1, 0.5, ml::Decay::InGradient), 0.701586, 2e-6);
  EXPECT_NEAR(descend<ml::Adam>(0.1, 0.5, ml::Decay::Decoupled), 0.574974, 2e-6);
}

}  // namespace
}  // namespace isogloss::test
