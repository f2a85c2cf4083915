#include "core/ml/runtime/optimisers.h"

#include <ATen/Parallel.h>
#include <torch/utils.h>

#include "core/ml/runtime/optimiser_kernels.h"

namespace isogloss::ml {
namespace {

Tensor plain_orthogonalise(Tensor tall) {
  for (int step = 0; step < kMuonSteps; ++step) {
    const Tensor gram = tall.t().mm(tall);
    Tensor polynomial = gram.mm(gram).mul_(kMuonPolynomial[2]).add_(gram, kMuonPolynomial[1]);
    polynomial.diagonal().add_(kMuonPolynomial[0]);
    tall = tall.mm(polynomial);
  }
  return tall;
}

}  // namespace

void Optimiser::step(double learning_rate) {
  ++step_number_;
  const auto update_some = [&](std::int64_t first, std::int64_t end) {
    const torch::NoGradGuard no_gradients;
    for (auto index = static_cast<std::size_t>(first); dim(index) < end; ++index) {
      const Tensor& parameter = parameters_[index];
      if (!parameter.grad().defined()) continue;
      if (states_[index].empty()) states_[index] = {torch::zeros_like(parameter), torch::zeros_like(parameter)};
      update(parameter, parameter.grad(), states_[index], learning_rate);
      parameter.mutable_grad().reset();
    }
  };
  const std::int64_t count = std::ssize(parameters_);
  shares_out_parameters() ? at::parallel_for(0, count, 1, update_some) : update_some(0, count);
}

void Adam::update(const Tensor& parameter, const Tensor& gradient, const std::vector<Tensor>& state,
                  double learning_rate) {
  constexpr double kBeta1 = 0.9;
  constexpr double kBeta2 = 0.999;
  constexpr double kEpsilon = 1e-8;
  const Tensor steps = torch::full({}, step_number(), parameter.options());
  if (kind_ == Decay::Decoupled) {
    at::_fused_adamw_(parameter, gradient, state[0], state[1], {}, steps, learning_rate, kBeta1, kBeta2, decay_,
                      kEpsilon, false, false);
  } else {
    at::_fused_adam_(parameter, gradient, state[0], state[1], {}, steps, learning_rate, kBeta1, kBeta2, decay_,
                     kEpsilon, false, false);
  }
}

void Muon::update(const Tensor& parameter, const Tensor& gradient, const std::vector<Tensor>& state,
                  double learning_rate) {
  constexpr double kMomentum = 0.95;
  const Tensor direction = gradient.lerp(state[0].lerp_(gradient, 1 - kMomentum), kMomentum);
  const double tallness = static_cast<double>(parameter.size(0)) / static_cast<double>(parameter.size(1));
  Tensor x = direction.div_(direction.norm() + 1e-9).to(format_);
  if (tallness < 1) x = x.t().contiguous();
  if (suits_kernels(x) && x.size(0) % 32 == 0 && x.size(1) % 32 == 0) {
    orthogonalise(format_ == torch::kBFloat16, x.data_ptr(), x.size(0), x.size(1));
  } else {
    x = plain_orthogonalise(x);
  }
  const Tensor move = (tallness < 1 ? x.t().contiguous() : x).to(torch::kFloat32);
  parameter.mul_(1 - learning_rate * decay_).sub_(move, learning_rate * std::sqrt(std::max(1.0, tallness)));
}

void Adadelta::update(const Tensor& parameter, const Tensor& gradient, const std::vector<Tensor>& state,
                      double learning_rate) {
  if (parameter.is_cpu() && parameter.is_contiguous()) {
    return adadelta_step(parameter.numel(), static_cast<float>(learning_rate), gradient.data_ptr<float>(),
                         state[0].data_ptr<float>(), state[1].data_ptr<float>(), parameter.data_ptr<float>());
  }
  constexpr double kMemory = kAdadeltaMemory;
  constexpr double kEpsilon = kAdadeltaEpsilon;
  const Tensor& gradient_square = state[0].mul_(kMemory).addcmul_(gradient, gradient, 1 - kMemory);
  const Tensor& move_square = state[1];
  const Tensor move = (move_square + kEpsilon).div_(gradient_square + kEpsilon).sqrt_().mul_(gradient);
  move_square.mul_(kMemory).addcmul_(move, move, 1 - kMemory);
  parameter.sub_(move, learning_rate);
}

}  // namespace isogloss::ml
