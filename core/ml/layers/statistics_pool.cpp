#include "core/ml/layers/statistics_pool.h"

#include <ATen/Parallel.h>
#include <torch/autograd.h>

#include "core/ml/layers/element_kernels.h"

namespace isogloss::ml {
namespace {

/// Recordings × 2 × channels: the means of the values and of their squares.
Tensor mean_moments(const Tensor& frames) {
  if (!suits_kernels(frames)) {
    const Tensor values = frames.to(torch::kFloat32);
    return torch::stack({values.mean(1), values.square().mean(1)}, 1);
  }
  const Tensor values = frames.contiguous();
  const auto* bytes = static_cast<const char*>(values.data_ptr());
  const Tensor sums = torch::zeros({values.size(0), 2, values.size(2)});
  at::parallel_for(0, values.size(0), 1, [&](Index first, Index end) {
    for (Index i = first; i < end; ++i) {
      add_moments(values.scalar_type() == torch::kBFloat16, bytes + i * values.stride(0) * values.element_size(),
                  values.size(1), values.size(2), sums.data_ptr<float>() + i * sums.stride(0));
    }
  });
  return sums / values.size(1);
}

/// The gradient is a straight line in each input, which takes one pass where autograd's takes eight.
struct StatisticsPoolFunction : torch::autograd::Function<StatisticsPoolFunction> {
  static constexpr double kLeastVariance = 1e-4;

  static Tensor forward(torch::autograd::AutogradContext* context, const Tensor& frames) {
    const Tensor moments = mean_moments(frames);
    const Tensor mean = moments.select(1, 0);
    const Tensor variance = moments.select(1, 1) - mean * mean;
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
