#include "core/ml/layers/norm_relu_pool.h"

#include <ATen/Parallel.h>
#include <torch/autograd.h>

#include "core/ml/layers/pool_kernels.h"

namespace isogloss::ml {
namespace {

constexpr double kNormEpsilon = 1e-5;

void for_each_image(const Tensor& batch, const std::function<void(std::int64_t)>& work) {
  at::parallel_for(0, batch.size(0), 1, [&](std::int64_t first, std::int64_t end) {
    for (std::int64_t image = first; image < end; ++image) work(image);
  });
}

void* image_at(const Tensor& batch, std::int64_t image) {
  return static_cast<char*>(batch.data_ptr()) + image * batch.stride(0) * batch.element_size();
}

/// Of a 2 × channels tensor, or of one image's in a batch of them.
ChannelPair pair_at(const Tensor& pairs, std::int64_t image = 0) {
  auto* first = static_cast<float*>(image_at(pairs, image));
  return {first, first + pairs.size(-1)};
}

Winners winners_at(const Tensor& values, const Tensor& places, std::int64_t image) {
  return {image_at(values, image), static_cast<std::uint8_t*>(image_at(places, image))};
}

PoolShape shape_of(const Tensor& input, std::int64_t padding) {
  return {.height = input.size(2),
          .width = input.size(3),
          .channels = input.size(1),
          .padding = padding,
          .is_bfloat16 = input.scalar_type() == torch::kBFloat16};
}

double values_per_channel(const Tensor& input) {
  return static_cast<double>(input.size(0) * input.size(2) * input.size(3));
}

struct NormStatistics {
  Tensor mean;
  Tensor variance;
};

struct NormReluPoolFunction : torch::autograd::Function<NormReluPoolFunction> {
  /// Normalises with `statistics`, which it first takes from the batch if they are not given.
  static Tensor forward(torch::autograd::AutogradContext* context, const Tensor& input, const Tensor& weight,
                        const Tensor& bias, std::int64_t padding, NormStatistics* statistics) {
    const PoolShape shape = shape_of(input, padding);
    const Tensor values = torch::empty({input.size(0), shape.channels, shape.pooled_height(), shape.pooled_width()},
                                       input.options().memory_format(torch::MemoryFormat::ChannelsLast));
    const Tensor places = torch::empty_like(values, torch::kUInt8);
    const Tensor signs = torch::ones_like(weight).copysign(weight);
    // Each image has sums of its own, so the result does not depend on the number of threads.
    const Tensor sums = torch::zeros({input.size(0), 2, shape.channels});
    for_each_image(input, [&](std::int64_t image) {
      find_winners(shape, image_at(input, image), signs.data_ptr<float>(), winners_at(values, places, image),
                   pair_at(sums, image));
    });
    if (!statistics->mean.defined()) {
      const Tensor moments = sums.to(torch::kFloat64).sum(0) / values_per_channel(input);
      *statistics = {moments[0].to(torch::kFloat32),
                     (moments[1] - moments[0].square()).clamp_min(0).to(torch::kFloat32)};
    }
    const Tensor inverse_deviation = (statistics->variance + kNormEpsilon).rsqrt();
    const Tensor scale = weight * inverse_deviation;
    const Tensor affine = torch::stack({scale, bias - statistics->mean * scale});
    Tensor output = torch::empty_like(values);
    for_each_image(input, [&](std::int64_t image) {
      rectify_winners(shape, winners_at(values, places, image), pair_at(affine), image_at(output, image));
    });
    context->save_for_backward({input, values, places, affine, statistics->mean, inverse_deviation});
    context->saved_data["padding"] = padding;
    return output;
  }

  static torch::autograd::variable_list backward(torch::autograd::AutogradContext* context,
                                                 const torch::autograd::variable_list& gradients) {
    const auto saved = context->get_saved_variables();
    const auto& [input, values, places, affine, mean, inverse_deviation] =
        std::tie(saved[0], saved[1], saved[2], saved[3], saved[4], saved[5]);
    const PoolShape shape = shape_of(input, context->saved_data["padding"].toInt());
    const Tensor gradient = gradients[0].contiguous(torch::MemoryFormat::ChannelsLast);

    const Tensor sums = torch::zeros({input.size(0), 2, shape.channels});
    for_each_image(input, [&](std::int64_t image) {
      sum_gradients(shape, winners_at(values, places, image), pair_at(affine), image_at(gradient, image),
                    pair_at(sums, image));
    });
    const Tensor totals = sums.sum(0);
    const Tensor bias_gradient = totals[0];
    const Tensor weight_gradient = (totals[1] - mean * bias_gradient) * inverse_deviation;

    // Every input moves the batch's mean and variance, and that part of its gradient is a straight line in its value.
    const Tensor share = affine[0] / values_per_channel(input);
    const Tensor slope = -share * weight_gradient * inverse_deviation;
    const Tensor line = torch::stack({slope, -share * bias_gradient - slope * mean});
    const Tensor input_gradient = torch::empty_like(input);
    for_each_image(input, [&](std::int64_t image) {
      spread_gradients(shape, image_at(input, image), winners_at(values, places, image), pair_at(affine),
                       image_at(gradient, image), pair_at(line), image_at(input_gradient, image));
    });
    return {input_gradient, weight_gradient, bias_gradient, Tensor(), Tensor()};
  }
};

}  // namespace

NormReluPool::NormReluPool(std::int64_t channels, std::int64_t padding)
    : padding_(padding),
      weight_(register_parameter("weight", torch::ones(channels))),
      bias_(register_parameter("bias", torch::zeros(channels))),
      running_mean_(register_buffer("running_mean", torch::zeros(channels))),
      running_variance_(register_buffer("running_variance", torch::ones(channels))) {}

Tensor NormReluPool::forward(const Tensor& input, const Tensor& input_bias) {
  // The first batches count equally, so that a small corpus leaves no trace of the starting values.
  const double momentum = is_training() ? std::max(0.1, 1 / static_cast<double>(++batches_seen_)) : 0;
  if (!input.is_cpu()) {
    const Tensor normalised =
        torch::batch_norm(input + input_bias.to(input.dtype()).view({-1, 1, 1}), weight_, bias_, running_mean_,
                          running_variance_, is_training(), momentum, kNormEpsilon, true);
    return torch::max_pool2d(normalised, 2, 2, padding_).relu();
  }
  NormStatistics statistics;
  if (!is_training()) statistics = {running_mean_ - input_bias.detach(), running_variance_};
  Tensor output = NormReluPoolFunction::apply(input.contiguous(torch::MemoryFormat::ChannelsLast), weight_, bias_,
                                              padding_, &statistics);
  if (is_training()) {
    const double count = values_per_channel(input);
    running_mean_.lerp_(statistics.mean + input_bias.detach(), momentum);
    running_variance_.lerp_(statistics.variance * count / (count - 1), momentum);
  }
  return output;
}

}  // namespace isogloss::ml
