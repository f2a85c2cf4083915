#include <torch/nn/modules/batchnorm.h>

#include "core/features/spectral_features.h"
#include "core/ml/layers/dropout.h"
#include "core/ml/layers/mixed_precision.h"
#include "core/ml/models/chunk_network.h"

namespace isogloss::ml {
namespace {

/// A convolution that keeps the map's size, and batch norm, which cancels its bias.
class NormedConv : public torch::nn::Module {
 public:
  NormedConv(std::int64_t inputs, std::int64_t outputs, std::int64_t size, std::int64_t groups)
      : padding_(size / 2),
        conv_(
            register_module("conv", torch::nn::Conv2d(torch::nn::Conv2dOptions(inputs, outputs, size).groups(groups)))),
        norm_(register_module("norm", torch::nn::BatchNorm2d(outputs))) {}

  Branch of(const Tensor& input) {
    const auto momentum = is_training() ? norm_->options.momentum() : std::nullopt;
    return {input,    conv_->weight,
            {},       Norm{norm_->weight, norm_->bias, norm_->running_mean, norm_->running_var, momentum},
            padding_, padding_};
  }

 private:
  std::int64_t padding_;
  torch::nn::Conv2d conv_;
  torch::nn::BatchNorm2d norm_;
};

/// The singing paper's CNN-ResNeXt, as far as the paper determines it: see docs/papers.md.
class CnnResnext : public ChunkNetwork {
 public:
  explicit CnnResnext(const ModelParts& parts)
      : ChunkNetwork(parts),
        stem_(register_module("stem", torch::nn::Conv2d(1, 32, 10))),
        stem_norm_(register_module("stem_norm", std::make_shared<AveragingNorm>(32))),
        narrow_(register_module("narrow", std::make_shared<NormedConv>(32, 64, 1, 1))),
        grouped_(register_module("grouped", std::make_shared<NormedConv>(64, 64, 5, 4))),
        wide_(register_module("wide", std::make_shared<NormedConv>(64, 128, 1, 1))),
        skip_(register_module("skip", std::make_shared<NormedConv>(32, 128, 1, 1))),
        centring_(register_module(
            "centring",
            torch::nn::BatchNorm1d(torch::nn::BatchNorm1dOptions(128 * final_size(kSingingMel.bands)).affine(false)))),
        hidden_(register_module(
            "hidden", torch::nn::Linear(128 * final_size(chunking().frames) * final_size(kSingingMel.bands), 100))),
        output_(register_module("output", torch::nn::Linear(100, output_count()))) {}

 private:
  static std::int64_t final_size(std::size_t size) { return (dim(size) - 7) / 4; }

  Tensor chunk_logits(const Tensor& chunks) override {
    const Tensor stem =
        block("stem", {branch_of(stem_, as_images(chunks), 1, stem_norm_->for_next_batch())}, Pooling::TwoByTwo);
    const Tensor body = block("grouped", {grouped_->of(block("narrow", {narrow_->of(stem)}))});
    const Tensor pooled = block("wide", {wide_->of(body), skip_->of(stem)}, Pooling::TwoByTwo);
    // With 112,896 positive inputs, Adam's first steps would push every hidden unit below zero for good.
    // Centring and shrinking them adds no parameter.
    const Tensor frames = flatten_images(pooled).view({-1, centring_->options.num_features()});
    const Tensor centred =
        torch::batch_norm(frames, torch::full_like(centring_->running_mean, 0.05), {}, centring_->running_mean,
                          centring_->running_var, is_training(), 0.1, 1e-5, false)
            .view({chunks.size(0), -1});
    return apply_dense(output_, apply_dense(hidden_, drop_out(centred, 0.3, is_training())).relu());
  }

  torch::nn::Conv2d stem_;
  std::shared_ptr<AveragingNorm> stem_norm_;
  std::shared_ptr<NormedConv> narrow_;
  std::shared_ptr<NormedConv> grouped_;
  std::shared_ptr<NormedConv> wide_;
  std::shared_ptr<NormedConv> skip_;
  torch::nn::BatchNorm1d centring_;
  torch::nn::Linear hidden_;
  torch::nn::Linear output_;
};

const ListedModel<CnnResnext> kCnnResnext("cnn-resnext");

}  // namespace
}  // namespace isogloss::ml
