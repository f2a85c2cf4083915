#include "core/features/spectral_features.h"
#include "core/ml/layers/dropout.h"
#include "core/ml/layers/mixed_precision.h"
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
    for (int layer = 1; layer <= 3; ++layer) {
      const std::string number = std::to_string(layer);
      blocks_.push_back({"conv" + number,
                         register_module("conv" + number, torch::nn::Conv2d(layer == 1 ? 1 : kFilters, kFilters, 3)),
                         register_module("norm" + number, std::make_shared<AveragingNorm>(kFilters))});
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
    std::string name;
    torch::nn::Conv2d conv;
    std::shared_ptr<AveragingNorm> norm;
  };

  Tensor chunk_logits(const Tensor& chunks) override {
    Tensor x = as_images(chunks);
    for (const auto& [name, conv, norm] : blocks_) {
      x = block(name, {branch_of(conv, x, 1, norm->for_next_batch())}, Pooling::TwoByTwoPadded);
    }
    x = drop_out(flatten_images(x), 0.5, is_training());
    return apply_dense(output_, apply_dense(hidden_, x).relu());
  }

  std::vector<Block> blocks_;
  torch::nn::Linear hidden_{nullptr};
  torch::nn::Linear output_{nullptr};
};

const ListedModel<Cnn3x3> kCnn3x3("cnn-3x3");

}  // namespace
}  // namespace isogloss::ml
