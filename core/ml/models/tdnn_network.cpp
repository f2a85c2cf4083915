#include "core/ml/models/tdnn_network.h"

#include "core/ml/layers/conv_block.h"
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
  // As images one column wide with their channels last, neither input nor filters need transposing.
  const auto as_columns = [](const Tensor& frames) { return frames.unsqueeze(2).permute({0, 3, 1, 2}); };
  const Branch branch{
      .input = as_columns(input),
      .filters = as_columns(filters_.view({shape_.outputs, shape_.taps, shape_.inputs})),
      .norm = Norm{gain_, shift_, running_mean_, running_variance_, is_training() ? std::optional(0.05) : std::nullopt},
      .row_padding = shape_.dilation * (shape_.taps - shape_.stride) / 2,
      .row_stride = shape_.stride,
      .row_dilation = shape_.dilation};
  return conv_block({branch}).squeeze(3).transpose(1, 2);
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
