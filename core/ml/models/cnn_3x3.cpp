#include "core/features/spectral_features.h"
#include "core/ml/layers/mixed_precision.h"
#include "core/ml/layers/norm_relu_pool.h"
#include "core/ml/models/chunk_network.h"

namespace isogloss::ml {
namespace {

/// The singing paper's CNN-3x3.
class Cnn3x3 : public ChunkNetwork {
 public:
  explicit Cnn3x3(const ModelParts& parts) : ChunkNetwork(parts) {
    constexpr std::int64_t kFilters = 64;
    constexpr std::int64_t kHidden = 594;
    PoolSize size{dim(chunking().frames), dim(kSingingMel.bands)};
    for (int block = 1; block <= 3; ++block) {
      const std::string number = std::to_string(block);
      blocks_.push_back({register_module("conv" + number, torch::nn::Conv2d(block == 1 ? 1 : kFilters, kFilters, 3)),
                         register_module("norm" + number, std::make_shared<NormReluPool>(kFilters, 1))});
      size = {size.frames / 2 + 1, size.bands / 2 + 1};
    }
    hidden_ = register_module("hidden", torch::nn::Linear(kFilters * size.frames * size.bands, kHidden));
    output_ = register_module("output", torch::nn::Linear(kHidden, output_count()));
  }

 private:
  struct PoolSize {
    std::int64_t frames;
    std::int64_t bands;
  };
  struct Block {
    torch::nn::Conv2d conv;
    std::shared_ptr<NormReluPool> norm;
  };

  Tensor chunk_logits(const Tensor& chunks) override {
    Tensor x = as_images(chunks);
    for (const auto& [conv, norm] : blocks_) x = norm->forward(apply_filters(conv, x, 1), conv->bias);
    x = torch::dropout(flatten_images(x), 0.5, is_training());
    return apply_dense(output_, apply_dense(hidden_, x).relu());
  }

  std::vector<Block> blocks_;
  torch::nn::Linear hidden_{nullptr};
  torch::nn::Linear output_{nullptr};
};

}  // namespace

std::unique_ptr<Model> make_cnn_3x3(const ModelParts& parts) { return std::make_unique<Cnn3x3>(parts); }

}  // namespace isogloss::ml
