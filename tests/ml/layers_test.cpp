#include <gtest/gtest.h>
#include <torch/utils.h>

#include "core/ml/layers/norm_relu_pool.h"
#include "core/ml/layers/statistics_pool.h"
#include "core/ml/runtime/optimisers.h"
#include "core/ml/runtime/torch_engine.h"

namespace isogloss::test {
namespace {

using ml::Tensor;

double relative_error(const Tensor& found, const Tensor& expected) {
  return ((found.to(torch::kFloat32) - expected).norm() / expected.norm()).item<double>();
}

void expect_equal_to_plain_layers(std::int64_t height, std::int64_t width, std::int64_t padding,
                                  torch::ScalarType format) {
  constexpr std::int64_t kChannels = 19;
  const double tolerance = format == torch::kFloat32 ? 1e-4 : 1e-2;
  ml::NormReluPool fused(kChannels, padding);
  const auto parameters = fused.parameters();
  for (const Tensor& parameter : parameters) parameter.detach().normal_();  // Negative weights reverse the pooling.
  const Tensor input = (torch::randn({3, kChannels, height, width}) + 0.5).to(format).requires_grad_();
  const Tensor input_bias = torch::randn(kChannels);

  const std::vector plain{input.detach().to(torch::kFloat32).clone().requires_grad_(),
                          parameters[0].detach().clone().requires_grad_(),
                          parameters[1].detach().clone().requires_grad_()};
  const Tensor mean = torch::zeros(kChannels);
  const Tensor variance = torch::ones(kChannels);
  const auto plain_layers = [&](bool is_training) {
    const Tensor normalised = torch::batch_norm(plain[0] + input_bias.view({-1, 1, 1}), plain[1], plain[2], mean,
                                                variance, is_training, 1, 1e-5, false);
    return torch::max_pool2d(normalised.relu(), 2, 2, padding);
  };
  const Tensor expected = plain_layers(true);
  const Tensor output = fused.forward(input, input_bias);
  ASSERT_EQ(output.sizes(), expected.sizes());
  EXPECT_LT(relative_error(output, expected), tolerance);

  const Tensor gradient = torch::randn_like(output);
  output.backward(gradient);
  expected.backward(gradient.to(torch::kFloat32));
  EXPECT_LT(relative_error(input.grad(), plain[0].grad()), tolerance);
  EXPECT_LT(relative_error(parameters[0].grad(), plain[1].grad()), tolerance);
  EXPECT_LT(relative_error(parameters[1].grad(), plain[2].grad()), tolerance);
  fused.eval();
  EXPECT_LT(relative_error(fused.forward(input, input_bias), plain_layers(false)), tolerance);
}

TEST(NormReluPool, EqualsThePlainLayersInOutputsAndGradients) {
  torch::manual_seed(1);
  for (const auto format : {torch::kFloat32, torch::kBFloat16}) {
    for (const std::int64_t padding : {0, 1}) {
      for (const auto& [height, width] : {std::pair{6, 8}, {7, 9}, {2, 5}})
        expect_equal_to_plain_layers(height, width, padding, format);
    }
  }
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

TEST(Networks, HaveThePapersParameterCounts) {
  EXPECT_EQ(ml::torch_engine().make_model(find_model("cnn-3x3"), {.classes = 10}, 1, {})->parameter_count(),
            11'372'176);
  EXPECT_EQ(ml::torch_engine().make_model(find_model("cnn-resnext"), {.classes = 10}, 1, {})->parameter_count(),
            11'335'094);
  EXPECT_EQ(ml::torch_engine().make_model(find_model("mfcc-cnn"), {.classes = 8}, 1, {})->parameter_count(), 65'320);
}

}  // namespace
}  // namespace isogloss::test
