#include "core/ml/layers/conv_block.h"

#include <gmock/gmock.h>
#include <torch/utils.h>

#include <cstdlib>

#include "core/ml/runtime/instructions.h"
#include "tests/ml/relative_error.h"

namespace isogloss::test {
namespace {

using ml::Branch, ml::ConvShape, ml::Index, ml::Pooling, ml::Tensor;

enum class Norming : std::uint8_t { None, ByBatch, ByRunningStatistics };

/// A block with seeded values, all of which bfloat16 holds exactly.
struct BlockTrial {
  BlockTrial(const std::vector<ConvShape>& shapes, Norming norming, torch::ScalarType format) {
    torch::manual_seed(1);
    const auto leaf = [&](const Tensor& values, torch::ScalarType type = torch::kFloat32) {
      return leaves.emplace_back(values.to(torch::kBFloat16).to(type).requires_grad_());
    };
    for (const ConvShape& shape : shapes) {
      const Tensor input = (torch::randn({3, shape.inputs, shape.height, shape.width}) + 0.5).to(torch::kBFloat16);
      const Tensor filters =
          torch::randn({shape.outputs, shape.inputs / shape.groups, shape.filter_height, shape.filter_width});
      Branch branch{.input = shape.inputs % 32 == 0 ? leaf(input, format) : input.to(format),
                    .filters = leaf(filters / std::sqrt(shape.filter_size())),
                    .bias = norming == Norming::None ? leaf(torch::randn(shape.outputs)) : torch::randn(shape.outputs),
                    .row_padding = shape.row_padding,
                    .column_padding = shape.column_padding,
                    .row_stride = shape.row_stride,
                    .row_dilation = shape.row_dilation};
      if (norming != Norming::None) {
        // Negative gains turn the pooling round.
        branch.norm = {leaf(torch::randn(shape.outputs)), leaf(torch::randn(shape.outputs)),
                       torch::randn(shape.outputs), torch::rand(shape.outputs) + 0.5,
                       norming == Norming::ByBatch ? std::optional(0.5) : std::nullopt};
      }
      branches.push_back(branch);
    }
  }

  /// The output, the running statistics, and then all gradients.
  std::vector<Tensor> results(const Tensor& output) const {
    torch::manual_seed(2);
    output.backward(torch::randn(output.sizes()).to(torch::kBFloat16).to(output.dtype()));
    std::vector all{output};
    for (const Branch& branch : branches) {
      if (branch.norm) all.insert(all.end(), {branch.norm->running_mean, branch.norm->running_variance});
    }
    for (const Tensor& leaf : leaves) all.push_back(leaf.grad());
    return all;
  }

  std::vector<Branch> branches;
  std::vector<Tensor> leaves;
};

void expect_equal_to_plain_layers(const std::vector<ConvShape>& shapes, Pooling pooling, Norming norming,
                                  torch::ScalarType format) {
  const BlockTrial fused(shapes, norming, format);
  const BlockTrial plain(shapes, norming, torch::kFloat32);
  const Tensor output = ml::conv_block(fused.branches, pooling);
  ASSERT_THAT(output.grad_fn()->name(), testing::HasSubstr("ConvBlock"));
  const auto found = fused.results(output);
  const auto expected = plain.results(ml::plain_conv_block(plain.branches, pooling));
  for (std::size_t i = 0; i < found.size(); ++i) {
    // Rounding to bfloat16 changes a few windows' winners, and with them whole gradients.
    const double tolerance = format == torch::kFloat32 ? 1e-4 : i == 0 ? 0.01 : 0.15;
    ASSERT_EQ(found[i].sizes(), expected[i].sizes());
    EXPECT_LT(relative_error(found[i], expected[i]), tolerance) << "result " << i;
  }
  const torch::NoGradGuard no_gradients;
  EXPECT_LT(
      relative_error(ml::conv_block(BlockTrial(shapes, norming, format).branches, pooling), output.to(torch::kFloat32)),
      1e-6);
}

void expect_all_kinds_equal_to_plain_layers(torch::ScalarType format) {
  const std::vector<std::vector<ConvShape>> blocks{
      {{14, 40, 1, 64, 3, 3, 1, 1, 1}},         // A first layer, in several bands.
      {{18, 20, 1, 32, 10, 10, 1, 1, 1}},       // A stem.
      {{15, 41, 32, 64, 3, 3, 1, 1, 1}},        // Winograd's, with odd sizes.
      {{12, 10, 64, 32, 3, 3}},                 // And with even ones.
      {{24, 5, 64, 32, 3, 3}},                  // Too narrow for it.
      {{13, 9, 64, 64, 5, 5, 4, 2, 2}},         // Groups.
      {{13, 26, 64, 64, 5, 5, 4, 2, 2}},        // And wide enough for Winograd's.
      {{9, 8, 64, 128}, {9, 8, 32, 128}},       // A skip connection.
      {{1003, 1, 40, 64, 8, 1, 1, 2, 0, 4}},    // Over time, with a stride.
      {{11, 1, 32, 96, 3, 1, 1, 8, 0, 1, 8}}};  // And dilated.
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    for (const Pooling pooling : {Pooling::None, Pooling::TwoByTwo, Pooling::TwoByTwoPadded}) {
      if (pooling == Pooling::None ? blocks[index].size() > 1 : blocks[index][0].width == 1) continue;
      for (const Norming norming : {Norming::None, Norming::ByBatch, Norming::ByRunningStatistics}) {
        SCOPED_TRACE(c10::str("block ", index, ", pooling ", int{static_cast<std::uint8_t>(pooling)}, ", norming ",
                              int{static_cast<std::uint8_t>(norming)}));
        expect_equal_to_plain_layers(blocks[index], pooling, norming, format);
      }
    }
  }
}

TEST(ConvBlock, EqualsThePlainLayersInOutputsAndGradientsOnEachKindOfProcessor) {
  static_cast<void>(
      torch::conv2d(torch::ones({2, 4, 9, 9}), torch::ones({4, 4, 3, 3})));  // oneDNN reads its limit once.
  for (const char* limit : {"SSE41", "AVX2", "ALL"}) {
    SCOPED_TRACE(limit);
    setenv("ONEDNN_MAX_CPU_ISA", limit, 1);
    expect_all_kinds_equal_to_plain_layers(torch::kFloat32);
  }
}

TEST(ConvBlock, IsNearThePlainLayersInBfloat16) {
  if (ml::usable_instructions() != ml::Instructions::Avx512Bfloat16) GTEST_SKIP() << "This processor has no bfloat16.";
  expect_all_kinds_equal_to_plain_layers(torch::kBFloat16);
}

}  // namespace
}  // namespace isogloss::test
