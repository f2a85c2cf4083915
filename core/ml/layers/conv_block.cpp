#include "core/ml/layers/conv_block.h"

#include <ATen/Parallel.h>
#include <torch/autograd.h>
#include <torch/utils.h>

#include <algorithm>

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

bool kernels_take(const Branch& branch) {
  return suits_kernels(branch.input) && can_convolve(shape_of(branch), branch.input.requires_grad());
}

/// A block's passes over one batch, and what they hand on to each other.
class BatchPasses : public torch::CustomClassHolder {
 public:
  BatchPasses(const std::vector<Branch>& branches, Pooling pooling)
      : count_(branches.front().input.size(0)),
        workers_(std::min<Index>(count_, at::get_num_threads())),
        shape_(shape_of(branches.front())),
        format_(branches.front().input.scalar_type()),
        normalises_(learns_statistics(branches.front())),
        block_{.pooling = pooling, .is_bfloat16 = format_ == torch::kBFloat16} {
    for (const Branch& branch : branches) {
      BranchData data{.shape = shape_of(branch),
                      .input = hold(branch.input.detach().contiguous(kChannelsLast)),
                      .filters = static_cast<float*>(hold(branch.filters.detach().contiguous(kChannelsLast)))};
      // Small filters make their maps faster than memory could bring them back.
      const bool keeps_maps = torch::GradMode::is_enabled() && data.shape.filter_size() >= 16;
      data.winners = hold(empty_output());
      data.maps = pooling == Pooling::None ? data.winners
                  : keeps_maps             ? hold(empty_images(shape_.outputs, shape_.map_height(), shape_.map_width()))
                                           : nullptr;
      block_.branches.push_back(data);
    }
  }

  /// `gains` has a row for each branch. Unless the batch's statistics are used, they are the scales themselves.
  Tensor forward(const Tensor& gains, const Tensor& shift) {
    set_affine(gains, shift);
    if (normalises_) {
      // One branch's winners depend only on the signs of its gains, and so are found in the same pass.
      const bool knows_winners = block_.branches.size() == 1;
      if (!knows_winners) block_.affine = nullptr;
      const Tensor moments = sum_pass({gains.size(0), 2, shape_.outputs}, scan_maps) / values_per_channel();
      block_.has_maps = true;
      mean_ = moments.select(1, 0);
      variance_ = (moments.select(1, 1) - mean_ * mean_).clamp_min_(0);
      inverse_deviation_ = (variance_ + kNormEpsilon).rsqrt_();
      const Tensor scales = gains * inverse_deviation_;
      set_affine(scales, shift - (mean_ * scales).sum(0));
    }
    const Tensor output = empty_output();
    pass([&](const BlockData& part, Index) {
      if (!part.has_maps || part.branches.size() > 1) scan_maps(part, nullptr);
      activate(part, output.data_ptr());
    });
    block_.has_maps = true;
    return output;
  }

  /// The gradients of each branch's input and filters, then of the gains and the shift.
  std::vector<Tensor> backward(const Tensor& output_gradient, const std::function<bool(std::size_t)>& is_needed) {
    const Tensor given = output_gradient.contiguous(kChannelsLast);
    const Tensor sums = sum_pass(affine_.sizes(),
                                 [&](const BlockData& part, double* to) { sum_gradients(part, given.data_ptr(), to); });
    const Tensor shift_gradient = sums[-1];
    Tensor gain_gradients = sums.slice(0, 0, -1);
    Tensor lines = torch::zeros({gain_gradients.size(0), 2, shape_.outputs});
    if (normalises_) {
      // Every value moves the batch's mean and variance, and that part of its gradient is a straight line in itself.
      gain_gradients = (gain_gradients - mean_ * shift_gradient) * inverse_deviation_;
      const Tensor share = affine_.slice(0, 0, -1) / -values_per_channel();
      const Tensor slopes = share * gain_gradients * inverse_deviation_;
      lines.copy_(torch::stack({slopes, share * shift_gradient - slopes * mean_}, 1));
    }

    std::vector<Tensor> gradients;
    for (BranchData& data : block_.branches) {
      const ConvShape& conv = data.shape;
      const bool needs_input = is_needed(gradients.size());
      gradients.push_back(needs_input ? empty_images(conv.inputs, conv.height, conv.width) : Tensor());
      data.input_gradient = needs_input ? gradients.back().data_ptr() : nullptr;
      gradients.push_back(
          torch::zeros({workers_, conv.filter_height, conv.filter_width, conv.inputs / conv.groups, conv.outputs}));
    }
    pass([&](BlockData part, Index worker) {
      for (std::size_t b = 0; b < part.branches.size(); ++b) {
        part.branches[b].filter_gradient = gradients[2 * b + 1][worker].data_ptr<float>();
      }
      spread_gradients(part, given.data_ptr(), lines.data_ptr<float>());
    });
    for (std::size_t i = 1; i < gradients.size(); i += 2) gradients[i] = gradients[i].sum(0).permute({3, 2, 0, 1});
    gradients.insert(gradients.end(), {gain_gradients.to(torch::kFloat32), shift_gradient.to(torch::kFloat32)});
    return gradients;
  }

  void update_running_statistics(const Branch& branch, Index row) const {
    const torch::NoGradGuard no_gradients;
    const Norm& norm = *branch.norm;
    const Tensor mean = mean_[row].to(torch::kFloat32);
    const double correction = values_per_channel() / std::max(1.0, values_per_channel() - 1);
    norm.running_mean.lerp_(branch.bias.defined() ? mean + branch.bias : mean, *norm.momentum);
    norm.running_variance.lerp_(variance_[row].to(torch::kFloat32) * correction, *norm.momentum);
  }

 private:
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

  Tensor sum_pass(torch::IntArrayRef sizes, const std::function<void(const BlockData&, double*)>& work) const {
    const Tensor sums = torch::zeros({workers_, c10::multiply_integers(sizes)}, torch::kFloat64);
    pass([&](const BlockData& part, Index worker) { work(part, sums[worker].data_ptr<double>()); });
    return sums.sum(0).view(sizes);
  }

  void set_affine(const Tensor& scales, const Tensor& shift) {
    affine_ = torch::cat({scales, shift.unsqueeze(0)}).to(torch::kFloat32);
    block_.affine = affine_.data_ptr<float>();
  }

  Tensor empty_images(Index channels, Index height, Index width) const {
    return torch::empty({count_, channels, height, width}, torch::dtype(format_).memory_format(kChannelsLast));
  }
  Tensor empty_output() const {
    return empty_images(shape_.outputs, pooled_size(shape_.map_height(), block_.pooling),
                        pooled_size(shape_.map_width(), block_.pooling));
  }
  void* hold(const Tensor& tensor) { return held_.emplace_back(tensor).data_ptr(); }
  double values_per_channel() const { return static_cast<double>(count_ * shape_.map_height() * shape_.map_width()); }

  Index count_;
  Index workers_;
  ConvShape shape_;
  torch::ScalarType format_;
  bool normalises_;
  BlockData block_;
  /// What `block_` points into.
  std::vector<Tensor> held_;
  Tensor affine_;
  Tensor mean_;
  Tensor variance_;
  Tensor inverse_deviation_;
};

struct ConvBlockFunction : torch::autograd::Function<ConvBlockFunction> {
  /// `tensors` are in the order of the gradients that `passes` gives.
  static Tensor forward(torch::autograd::AutogradContext* context, torch::TensorList tensors,
                        const c10::intrusive_ptr<BatchPasses>& passes) {
    context->saved_data["passes"] = c10::IValue::make_capsule(passes);
    return passes->forward(tensors[tensors.size() - 2], tensors.back());
  }

  static torch::autograd::variable_list backward(torch::autograd::AutogradContext* context,
                                                 const torch::autograd::variable_list& given) {
    // Taking them out frees the maps as soon as they have served.
    const auto passes =
        c10::static_intrusive_pointer_cast<BatchPasses>(std::move(context->saved_data["passes"]).toCapsule());
    auto gradients = passes->backward(given[0], [&](std::size_t index) { return context->needs_input_grad(index); });
    gradients.emplace_back();
    return gradients;
  }
};

/// What the block multiplies a branch's map by, and adds to it. The batch's statistics cancel a bias.
std::pair<Tensor, Tensor> gain_and_shift(const Branch& branch) {
  if (!branch.norm) return {torch::ones_like(branch.bias), branch.bias};
  const Norm& norm = *branch.norm;
  if (norm.momentum) return {norm.gain, norm.shift};
  const Tensor scale = norm.gain * (norm.running_variance + kNormEpsilon).rsqrt();
  const Tensor mean = branch.bias.defined() ? norm.running_mean - branch.bias : norm.running_mean;
  return {scale, norm.shift - mean * scale};
}

}  // namespace

Tensor conv_block(const std::vector<Branch>& branches, Pooling pooling) {
  const bool is_fused = branches.size() == 1 || (branches.size() == 2 && pooling != Pooling::None &&
                                                 learns_statistics(branches[0]) == learns_statistics(branches[1]));
  if (!is_fused || !std::ranges::all_of(branches, kernels_take)) return plain_conv_block(branches, pooling);
  std::vector<Tensor> tensors;
  std::vector<Tensor> gains;
  Tensor shifts;
  for (const Branch& branch : branches) {
    const auto [gain, shift] = gain_and_shift(branch);
    tensors.insert(tensors.end(), {branch.input, branch.filters});
    gains.push_back(gain);
    shifts = shifts.defined() ? shifts + shift : shift;
  }
  tensors.insert(tensors.end(), {torch::stack(gains), shifts});
  const auto passes = c10::make_intrusive<BatchPasses>(branches, pooling);
  Tensor output = ConvBlockFunction::apply(torch::TensorList(tensors), passes);
  for (std::size_t b = 0; b < branches.size(); ++b) {
    if (learns_statistics(branches[b])) passes->update_running_statistics(branches[b], dim(b));
  }
  return output;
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
