#include "core/ml/encoders/integer_kernels.h"

#include <gtest/gtest.h>

#include "core/ml/encoders/speech_encoder.h"

namespace isogloss::test {
namespace {

using ml::Tensor;

/// Those that this processor has, each in 16 and in 8 bits.
std::vector<ml::IntegerFormat> integer_formats() {
  std::vector<ml::IntegerFormat> formats;
  for (const char* limit : {"AVX2", "AVX2_VNNI", "ALL"}) {
    setenv("ONEDNN_MAX_CPU_ISA", limit, 1);
    if (const auto best = ml::best_dot_instructions()) formats.insert(formats.end(), {{*best, false}, {*best, true}});
  }
  unsetenv("ONEDNN_MAX_CPU_ISA");
  return formats;
}

ml::Affine random_layer(std::int64_t inputs, std::int64_t outputs) {
  return {torch::randn({outputs, inputs}) / std::sqrt(inputs), torch::randn(outputs)};
}

ml::Affine packed_copy(const ml::Affine& plain, ml::IntegerFormat format) {
  const ml::FloatRows weights{plain.weight.data_ptr<float>(), static_cast<std::size_t>(plain.weight.size(0)),
                              static_cast<std::size_t>(plain.weight.size(1))};
  return {.packed = ml::pack_layer(weights, plain.bias.data_ptr<float>(), format)};
}

void expect_each_row_near(const Tensor& found, const Tensor& expected, ml::IntegerFormat format) {
  ASSERT_EQ(found.sizes(), expected.sizes());
  EXPECT_LT(((found - expected).norm(2, 1) / expected.norm(2, 1)).max().item<float>(), format.is_int8() ? 0.06 : 0.002)
      << "instructions " << static_cast<int>(format.instructions) << ", shape " << expected.sizes();
}

class IntegerKernels : public testing::Test {
  void SetUp() override {
    if (integer_formats().empty()) GTEST_SKIP() << "This processor has no AVX2";
    torch::manual_seed(1);
  }
};

TEST_F(IntegerKernels, MultiplyAsLibtorchDoesAtAnySizeAndLoudness) {
  for (const ml::IntegerFormat format : integer_formats()) {
    for (const auto [frames, width, inner] : {std::array{1, 64, 128}, {101, 37, 70}, {200, 29, 1025}}) {
      const ml::Affine widen = random_layer(width, inner);
      const ml::Affine narrow = random_layer(inner, width);
      const Tensor input = torch::randn({frames, width}) * torch::logspace(3, -42, frames).unsqueeze(1);
      expect_each_row_near(packed_copy(widen, format).dense(input), widen.dense(input), format);
      expect_each_row_near(ml::feed_forward(packed_copy(widen, format), packed_copy(narrow, format), input),
                           ml::feed_forward(widen, narrow, input), format);
    }
  }
}

TEST_F(IntegerKernels, DoNotOverflowOnTheLargestProduct) {
  const ml::Affine layer{torch::ones({16, 5120}), torch::zeros(16)};
  const Tensor input = torch::cat({torch::ones({1, 5120}), -torch::ones({1, 5120}), torch::eye(1, 5120)});
  for (const ml::IntegerFormat format : integer_formats())
    expect_each_row_near(packed_copy(layer, format).dense(input), layer.dense(input), format);
}

TEST_F(IntegerKernels, AttendAsLibtorchDoes) {
  for (const ml::IntegerFormat format : integer_formats()) {
    // The last heads are too narrow for the kernel.
    for (const auto [frames, width] : {std::array{1, 128}, {5, 64}, {301, 128}, {30, 48}}) {
      const ml::SelfAttention plain{random_layer(width, 3L * width), random_layer(width, width), 2};
      const ml::SelfAttention packed{packed_copy(plain.inputs, format), packed_copy(plain.output, format), 2};
      const Tensor input = torch::randn({frames, width}) * torch::linspace(0, 2, frames).unsqueeze(1);
      expect_each_row_near(packed(input), plain(input), format);
    }
  }
}

}  // namespace
}  // namespace isogloss::test
