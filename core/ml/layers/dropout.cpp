#include "core/ml/layers/dropout.h"

#include <ATen/Parallel.h>
#include <torch/autograd.h>

#include "core/ml/layers/element_kernels.h"

namespace isogloss::ml {
namespace {

struct DropoutFunction : torch::autograd::Function<DropoutFunction> {
  static Tensor forward(torch::autograd::AutogradContext* context, const Tensor& input, double chance) {
    context->saved_data["chance"] = chance;
    context->saved_data["seed"] = torch::randint(Index{1} << 32U, {}, torch::kInt64).item<Index>();
    return drop(context, input);
  }

  static torch::autograd::variable_list backward(torch::autograd::AutogradContext* context,
                                                 const torch::autograd::variable_list& gradients) {
    return {drop(context, gradients[0]), Tensor()};
  }

  static Tensor drop(torch::autograd::AutogradContext* context, const Tensor& values) {
    const DropPattern pattern{context->saved_data["chance"].toDouble(),
                              static_cast<std::uint32_t>(context->saved_data["seed"].toInt())};
    const Tensor from = values.contiguous();
    Tensor to = torch::empty_like(from);
    at::parallel_for(0, from.numel(), 1 << 16, [&](Index first, Index end) {
      drop_values(pattern, from.scalar_type() == torch::kBFloat16, from.data_ptr(), to.data_ptr(), first, end);
    });
    return to;
  }
};

}  // namespace

Tensor drop_out(const Tensor& input, double chance, bool is_training) {
  return is_training && suits_kernels(input) ? DropoutFunction::apply(input, chance)
                                             : torch::dropout(input, chance, is_training);
}

}  // namespace isogloss::ml
