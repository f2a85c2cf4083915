#include "core/ml/models/tdnn_network.h"

#include "core/ml/layers/statistics_pool.h"

namespace isogloss::ml {

TimeUnit::TimeUnit(const Shape& shape)
    : shape_(shape),
      filters_(register_parameter("filters", torch::empty({shape.outputs, shape.taps * shape.inputs}).uniform_(-1, 1) /
                                                 std::sqrt(shape.taps * shape.inputs))),
      gain_(register_parameter("gain", torch::ones(shape.outputs))),
      shift_(register_parameter("shift", torch::zeros(shape.outputs))),
      running_mean_(register_buffer("running_mean", torch::zeros(shape.outputs))),
      running_variance_(register_buffer("running_variance", torch::ones(shape.outputs))) {}

Tensor TimeUnit::forward(const Tensor& input) {
  // As images one row high with their channels last, neither input nor filters need transposing.
  const Tensor filters =
      filters_.to(input.dtype()).view({shape_.outputs, 1, shape_.taps, shape_.inputs}).permute({0, 3, 1, 2});
  const std::int64_t padding = shape_.dilation * (shape_.taps - shape_.stride) / 2;
  const Tensor convolved = torch::conv2d(input.unsqueeze(1).permute({0, 3, 1, 2}), filters, {}, {1, shape_.stride},
                                         torch::IntArrayRef{0, padding}, {1, shape_.dilation});
  const Tensor frames = convolved.permute({0, 2, 3, 1}).reshape({-1, shape_.outputs});
  return torch::batch_norm(frames, gain_, shift_, running_mean_, running_variance_, is_training(), 0.05, 1e-5, true)
      .relu_()
      .view({input.size(0), -1, shape_.outputs});
}

TdnnEmbedder::TdnnEmbedder(std::int64_t bands) {
  constexpr std::int64_t kChannels = 192;
  const auto add_unit = [this](const std::string& name, const TimeUnit::Shape& shape) {
    return register_module(name, std::make_shared<TimeUnit>(shape));
  };
  stem_ = add_unit("stem", {.inputs = bands, .outputs = kChannels, .taps = 8, .stride = 4});
  for (const std::int64_t dilation : {1, 2, 4, 8}) {
    blocks_.push_back(add_unit("block" + std::to_string(blocks_.size() + 1),
                               {.inputs = kChannels, .outputs = kChannels, .taps = 3, .dilation = dilation}));
  }
  widening_ = add_unit("widening", {.inputs = kChannels, .outputs = kSize / 2});
}

Tensor TdnnEmbedder::forward(const Tensor& features) {
  Tensor x = stem_->forward(features);
  for (const auto& block : blocks_) {
    // The upper blocks take steps of 80 ms, and so see five seconds for half the work.
    if (block == blocks_[2]) x = x.narrow(1, 0, x.size(1) / 2 * 2).unflatten(1, {-1, 2}).mean(2);
    x = x + block->forward(x);
  }
  return pool_statistics(widening_->forward(x));
}

}  // namespace isogloss::ml
