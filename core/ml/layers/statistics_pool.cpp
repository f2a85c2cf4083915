#include "core/ml/layers/statistics_pool.h"

#include <torch/autograd.h>

namespace isogloss::ml {
namespace {

/// The gradient is a straight line in each input, which takes one pass where autograd's takes eight.
struct StatisticsPoolFunction : torch::autograd::Function<StatisticsPoolFunction> {
  static constexpr double kLeastVariance = 1e-4;

  static Tensor forward(torch::autograd::AutogradContext* context, const Tensor& frames) {
    const Tensor values = frames.to(torch::kFloat32, false, true);
    const Tensor mean = values.mean(1);
    const Tensor variance = values.mul_(values).mean(1) - mean * mean;
    context->save_for_backward({frames, mean, variance});
    return torch::cat({mean, variance.clamp_min(kLeastVariance).sqrt()}, 1);
  }

  static torch::autograd::variable_list backward(torch::autograd::AutogradContext* context,
                                                 const torch::autograd::variable_list& gradients) {
    const auto saved = context->get_saved_variables();
    const auto& [frames, mean, variance] = std::tie(saved[0], saved[1], saved[2]);
    const auto parts = (gradients[0] / frames.size(1)).chunk(2, 1);
    const Tensor slope = parts[1] * (variance > kLeastVariance) * variance.clamp_min(kLeastVariance).rsqrt();
    const auto for_each_frame = [format = frames.dtype()](const Tensor& values) {
      return values.to(format).unsqueeze(1);
    };
    return {torch::addcmul(for_each_frame(parts[0] - slope * mean), frames, for_each_frame(slope))};
  }
};

}  // namespace

Tensor pool_statistics(const Tensor& frames) { return StatisticsPoolFunction::apply(frames); }

}  // namespace isogloss::ml
