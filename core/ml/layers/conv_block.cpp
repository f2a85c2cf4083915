#include "core/ml/layers/conv_block.h"

#include <ATen/Parallel.h>
#include <torch/autograd.h>
#include <torch/utils.h>

#include <algorithm>
#include <cmath>

namespace isogloss::ml {
namespace {

constexpr double kNormEpsilon = 1e-5;
constexpr auto kChannelsLast = torch::MemoryFormat::ChannelsLast;

ConvShape shape_of(const Branch& branch) {
  return {.height = branch.input.size(2),
          .width = branch.input.size(3),
          .inputs = branch.input.size(1),
          .outputs = branch.filters.size(0),
          .filter_height = branch.filters.size(2),
          .filter_width = branch.filters.size(3),
          .groups = branch.input.size(1) / branch.filters.size(1),
          .row_padding = branch.row_padding,
          .column_padding = branch.column_padding,
          .row_stride = branch.row_stride,
          .row_dilation = branch.row_dilation};
}

bool learns_statistics(const Branch& branch) { return branch.norm && branch.norm->momentum; }

bool kernels_take(const std::vector<Branch>& branches, Pooling pooling) {
  return branches.size() <= (pooling == Pooling::None ? 1 : 2) &&
         std::ranges::all_of(branches, [&](const Branch& branch) {
           return suits_kernels(branch.input) && can_convolve(shape_of(branch), branch.input.requires_grad()) &&
                  learns_statistics(branch) == learns_statistics(branches.front());
         });
}

/// A block's passes over one batch, and what they hand on to each other.
class BatchPasses : public torch::CustomClassHolder {
 public:
  BatchPasses(const std::vector<Branch>& branches, Pooling pooling)
      : branches_(branches),
        count_(branches.front().input.size(0)),
        workers_(std::min<Index>(count_, at::get_num_threads())),
        shape_(shape_of(branches.front())),
        channels_(static_cast<std::size_t>(shape_.outputs)),
        normalises_(learns_statistics(branches.front())),
        block_{.pooling = pooling, .is_bfloat16 = branches.front().input.scalar_type() == torch::kBFloat16},
        affine_((branches.size() + 1) * channels_),
        spreads_(branches.size() * channels_) {
    const bool will_learn = torch::GradMode::is_enabled();
    const torch::NoGradGuard no_gradients;
    for (const Branch& branch : branches) {
      BranchData data{.shape = shape_of(branch),
                      .input = hold(branch.input.contiguous(kChannelsLast)),
                      .filters = static_cast<float*>(hold(branch.filters.contiguous(kChannelsLast))),
                      .winners = hold(empty_output())};
      if (pooling == Pooling::None) {
        data.maps = data.winners;
      } else if (will_learn && data.shape.filter_size() >= 16) {  // Smaller filters are faster than memory.
        data.maps = hold(empty_images(shape_.outputs, shape_.map_height(), shape_.map_width()));
      }
      block_.branches.push_back(data);
    }
  }

  Tensor forward() {
    // One branch's winners depend only on the signs of its scales, and so can be found with the statistics.
    const bool knows_winners = !normalises_ || branches_.size() == 1;
    if (knows_winners) set_affine({});
    if (normalises_) {
      set_affine(sum_pass(2 * spreads_.size(), scan_maps));
      block_.has_maps = true;
    }
    const Tensor output = empty_output();
    pass([&](const BlockData& part, Index) {
      if (!part.has_maps || !knows_winners) scan_maps(part, nullptr);
      activate(part, output.data_ptr());
    });
    block_.has_maps = true;
    return output;
  }

  /// For each branch: of its input, filters and shift (or bias), and of its gain if it has one.
  std::vector<Tensor> backward(const Tensor& output_gradient) {
    const Tensor given = output_gradient.contiguous(kChannelsLast);
    const std::vector<double> sums =
        sum_pass(affine_.size(), [&](const BlockData& part, double* to) { sum_gradients(part, given.data_ptr(), to); });
    std::vector<float> lines(2 * spreads_.size());
    std::vector<Tensor> gradients;
    std::vector<std::size_t> filter_places;
    for (std::size_t b = 0; b < branches_.size(); ++b) {
      const ConvShape& conv = block_.branches[b].shape;
      const bool needs_input = branches_[b].input.requires_grad();
      gradients.push_back(needs_input ? empty_images(conv.inputs, conv.height, conv.width) : Tensor());
      block_.branches[b].input_gradient = needs_input ? gradients.back().data_ptr() : nullptr;
      filter_places.push_back(gradients.size());
      gradients.push_back(
          torch::zeros({workers_, conv.filter_height, conv.filter_width, conv.inputs / conv.groups, conv.outputs}));
      std::ranges::move(norm_gradients(b, sums, lines), std::back_inserter(gradients));
    }
    pass([&](BlockData part, Index worker) {
      for (std::size_t b = 0; b < branches_.size(); ++b) {
        const Tensor& shares = gradients[filter_places[b]];
        part.branches[b].filter_gradient = shares.data_ptr<float>() + worker * shares.stride(0);
      }
      spread_gradients(part, given.data_ptr(), lines.data());
    });
    for (const std::size_t i : filter_places) gradients[i] = gradients[i].sum(0).permute({3, 2, 0, 1});
    return gradients;
  }

 private:
  /// Of one channel of one map.
  struct Spread {
    double mean = 0;
    double inverse_deviation = 1;
  };

  /// From the batch's `moments`, which also move the running statistics. Without them, from those statistics.
  void set_affine(const std::vector<double>& moments) {
    const std::span shifts = std::span(affine_).last(channels_);
    std::ranges::fill(shifts, 0.0F);
    for (std::size_t b = 0; b < branches_.size(); ++b) {
      const auto& norm = branches_[b].norm;
      const std::vector<float> bias = values_or(branches_[b].bias, 0);
      const std::vector<float> gain = values_or(norm ? norm->gain : Tensor(), 1);
      const std::vector<float> shift = norm ? values_or(norm->shift, 0) : bias;
      if (norm) set_spreads(b, *norm, bias, moments);
      for (std::size_t c = 0, i = b * channels_; c < channels_; ++c, ++i) {
        affine_[i] = static_cast<float>(gain[c] * spreads_[i].inverse_deviation);
        shifts[c] += static_cast<float>(shift[c] - spreads_[i].mean * affine_[i]);
      }
    }
    block_.affine = affine_.data();
  }

  /// The maps lack the bias, which only moves their mean.
  void set_spreads(std::size_t b, const Norm& norm, const std::vector<float>& bias,
                   const std::vector<double>& moments) {
    const std::span running_mean = as_span(norm.running_mean);
    const std::span running_variance = as_span(norm.running_variance);
    const double count = values_per_channel();
    for (std::size_t c = 0; c < channels_; ++c) {
      double mean = running_mean[c] - bias[c];
      double variance = running_variance[c];
      if (!moments.empty()) {
        mean = moments[2 * b * channels_ + c] / count;
        variance = std::max(moments[(2 * b + 1) * channels_ + c] / count - mean * mean, 0.0);
        const double unbiased = variance * count / std::max(1.0, count - 1);
        running_mean[c] += static_cast<float>(*norm.momentum * (mean + bias[c] - running_mean[c]));
        running_variance[c] += static_cast<float>(*norm.momentum * (unbiased - running_variance[c]));
      }
      spreads_[b * channels_ + c] = {mean, 1 / std::sqrt(variance + kNormEpsilon)};
    }
  }

  /// Of a branch's shift and gain. Every value also moves the batch's mean and variance, and that part of its own
  /// gradient is a straight line in itself, which goes into `lines`.
  std::vector<Tensor> norm_gradients(std::size_t b, const std::vector<double>& sums, std::span<float> lines) const {
    std::vector gradients{torch::empty(shape_.outputs), torch::empty(shape_.outputs)};
    const std::span of_shift = as_span(gradients[0]);
    const std::span of_gain = as_span(gradients[1]);
    for (std::size_t c = 0, i = b * channels_; c < channels_; ++c, ++i) {
      const auto [mean, inverse_deviation] = spreads_[i];
      const double total = sums[spreads_.size() + c];
      of_shift[c] = static_cast<float>(total);
      of_gain[c] = static_cast<float>((sums[i] - mean * total) * inverse_deviation);
      const double share = normalises_ ? -affine_[i] / values_per_channel() : 0;
      const double slope = share * of_gain[c] * inverse_deviation;
      lines[2 * b * channels_ + c] = static_cast<float>(slope);
      lines[(2 * b + 1) * channels_ + c] = static_cast<float>(share * total - slope * mean);
    }
    if (!branches_[b].norm) gradients.pop_back();
    return gradients;
  }

  /// Gives each worker its share of the images.
  void pass(const std::function<void(const BlockData&, Index worker)>& work) const {
    at::parallel_for(0, workers_, 1, [&](Index first, Index end) {
      for (Index worker = first; worker < end; ++worker) {
        BlockData part = block_;
        part.first_image = count_ * worker / workers_;
        part.end_image = count_ * (worker + 1) / workers_;
        work(part, worker);
      }
    });
  }

  std::vector<double> sum_pass(std::size_t size, const std::function<void(const BlockData&, double*)>& work) const {
    std::vector<double> sums(static_cast<std::size_t>(workers_) * size);
    pass([&](const BlockData& part, Index worker) { work(part, sums.data() + worker * dim(size)); });
    for (std::size_t i = size; i < sums.size(); ++i) sums[i % size] += sums[i];
    sums.resize(size);
    return sums;
  }

  std::vector<float> values_or(const Tensor& tensor, float otherwise) const {
    std::vector values(channels_, otherwise);
    if (tensor.defined()) std::ranges::copy(as_span(tensor), values.begin());
    return values;
  }
  Tensor empty_images(Index channels, Index height, Index width) const {
    return torch::empty({count_, channels, height, width},
                        branches_.front().input.options().memory_format(kChannelsLast));
  }
  Tensor empty_output() const {
    return empty_images(shape_.outputs, pooled_size(shape_.map_height(), block_.pooling),
                        pooled_size(shape_.map_width(), block_.pooling));
  }
  void* hold(const Tensor& tensor) { return held_.emplace_back(tensor).data_ptr(); }
  double values_per_channel() const { return static_cast<double>(count_ * shape_.map_height() * shape_.map_width()); }

  std::vector<Branch> branches_;
  Index count_;
  Index workers_;
  ConvShape shape_;
  std::size_t channels_;
  bool normalises_;
  BlockData block_;
  /// What `block_` points into.
  std::vector<Tensor> held_;
  std::vector<float> affine_;
  std::vector<Spread> spreads_;
};

struct ConvBlockFunction : torch::autograd::Function<ConvBlockFunction> {
  /// The tensors are those whose gradients `passes` gives.
  static Tensor forward(torch::autograd::AutogradContext* context, torch::TensorList /*tensors*/,
                        const c10::intrusive_ptr<BatchPasses>& passes) {
    context->saved_data["passes"] = c10::IValue::make_capsule(passes);
    return passes->forward();
  }

  static torch::autograd::variable_list backward(torch::autograd::AutogradContext* context,
                                                 const torch::autograd::variable_list& given) {
    // Taking them out frees the maps as soon as they have served.
    const auto passes =
        c10::static_intrusive_pointer_cast<BatchPasses>(std::move(context->saved_data["passes"]).toCapsule());
    auto gradients = passes->backward(given[0]);
    gradients.emplace_back();
    return gradients;
  }
};

}  // namespace

Tensor conv_block(const std::vector<Branch>& branches, Pooling pooling) {
  if (!kernels_take(branches, pooling)) return plain_conv_block(branches, pooling);
  std::vector<Tensor> tensors;
  for (const Branch& branch : branches) {
    tensors.insert(tensors.end(), {branch.input, branch.filters, branch.norm ? branch.norm->shift : branch.bias});
    if (branch.norm) tensors.push_back(branch.norm->gain);
  }
  return ConvBlockFunction::apply(torch::TensorList(tensors), c10::make_intrusive<BatchPasses>(branches, pooling));
}

Tensor plain_conv_block(const std::vector<Branch>& branches, Pooling pooling) {
  Tensor sum;
  for (const Branch& branch : branches) {
    const auto& [input, filters, bias, norm, row_padding, column_padding, row_stride, row_dilation] = branch;
    // A bias that the norm cancels would learn from rounding errors alone.
    const Tensor added = bias.defined() ? (norm ? bias.detach() : bias).to(input.dtype()) : Tensor();
    Tensor map =
        torch::conv2d(input, filters.to(input.dtype(), false, false, kChannelsLast), added, {row_stride, 1},
                      torch::IntArrayRef{row_padding, column_padding}, {row_dilation, 1}, shape_of(branch).groups);
    if (norm) {
      map = torch::batch_norm(map, norm->gain, norm->shift, norm->running_mean, norm->running_variance,
                              norm->momentum.has_value(), norm->momentum.value_or(0), kNormEpsilon, true);
    }
    sum = sum.defined() ? sum + map : map;
  }
  return (pooling == Pooling::None ? sum : torch::max_pool2d(sum, 2, 2, pooling == Pooling::TwoByTwoPadded ? 1 : 0))
      .relu();
}

AveragingNorm::AveragingNorm(Index channels)
    : norm_{register_parameter("weight", torch::ones(channels)), register_parameter("bias", torch::zeros(channels)),
            register_buffer("running_mean", torch::zeros(channels)),
            register_buffer("running_variance", torch::ones(channels))} {}

Norm AveragingNorm::for_next_batch() {
  norm_.momentum = is_training() ? std::optional(std::max(0.1, 1 / ++batches_seen_)) : std::nullopt;
  return norm_;
}

}  // namespace isogloss::ml
