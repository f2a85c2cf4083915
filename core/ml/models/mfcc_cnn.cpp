#include <torch/nn/init.h>

#include <algorithm>

#include "core/ml/layers/dropout.h"
#include "core/ml/layers/mixed_precision.h"
#include "core/ml/models/chunk_network.h"

namespace isogloss::ml {
namespace {

/// The DARE paper's network.
class MfccCnn : public ChunkNetwork {
 public:
  explicit MfccCnn(const ModelParts& parts)
      : ChunkNetwork(parts),
        conv1_(register_module("conv1", torch::nn::Conv2d(1, 64, 3))),
        conv2_(register_module("conv2", torch::nn::Conv2d(64, 32, 3))),
        hidden_(register_module("hidden", torch::nn::Linear(32 * shrunk(shrunk(dim(chunking().frames))), 128))),
        output_(register_module("output", torch::nn::Linear(128, output_count()))) {
    // Keras's starting values.
    for (const Tensor& parameter : parameters()) {
      parameter.dim() > 1 ? torch::nn::init::xavier_uniform_(parameter) : torch::nn::init::zeros_(parameter);
    }
  }

 private:
  /// After an unpadded convolution and a pooling. Two of them leave one row of the 13 coefficients.
  static std::int64_t shrunk(std::int64_t size) { return (size - 2) / 2; }

  Tensor chunk_logits(const Tensor& chunks) override {
    // The poolings drop odd columns, and with them all that the last three coefficients lead to.
    constexpr Index kCoefficientsHeard = 10;
    Tensor x =
        block("conv1", {branch_of(conv1_, as_images(chunks.narrow(2, 0, kCoefficientsHeard)), 0)}, Pooling::TwoByTwo);
    x = flatten_images(block("conv2", {branch_of(conv2_, x, 0)}, Pooling::TwoByTwo));
    x = apply_dense(hidden_, drop_out(x, 0.25, is_training())).relu();
    return apply_dense(output_, drop_out(x.to(torch::kFloat32), 0.5, is_training()));
  }

  std::unique_ptr<Optimiser> make_optimiser() override { return std::make_unique<Adadelta>(parameters()); }

  bool augments() const override { return true; }

  /// Shifts the segment in time by up to a twentieth of its length, repeating its edges.
  void augment(std::span<float> chunk, Random& random) const override {
    const std::size_t frames = chunking().frames;
    const std::size_t bands = chunk.size() / frames;
    const std::vector original(chunk.begin(), chunk.end());
    const float shift = random_between(random, -0.05F, 0.05F) * static_cast<float>(frames);
    for (std::size_t frame = 0; frame < frames; ++frame) {
      const float place = std::clamp(static_cast<float>(frame) + shift, 0.0F, static_cast<float>(frames - 1));
      const std::size_t before = std::min(static_cast<std::size_t>(place), frames - 2);
      const float weight = place - static_cast<float>(before);
      for (std::size_t band = 0; band < bands; ++band) {
        chunk[frame * bands + band] =
            (1 - weight) * original[before * bands + band] + weight * original[(before + 1) * bands + band];
      }
    }
  }

  /// The majority vote, as the logarithm of each class's votes. A tie goes to the class seen first.
  Tensor pool_chunks(const Tensor& logits) const override {
    const Tensor votes = torch::one_hot(logits.argmax(1), logits.size(1)).to(torch::kFloat32);
    const Tensor earliness = (votes.cumsum(0) > 0).to(torch::kFloat32).mean(0);
    return (votes.sum(0) + 0.5 + 0.25 * earliness).log();
  }

  torch::nn::Conv2d conv1_;
  torch::nn::Conv2d conv2_;
  torch::nn::Linear hidden_;
  torch::nn::Linear output_;
};

const ListedModel<MfccCnn> kMfccCnn("mfcc-cnn");

}  // namespace
}  // namespace isogloss::ml
