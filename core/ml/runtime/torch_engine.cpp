#include "core/ml/runtime/torch_engine.h"

#include <torch/utils.h>

#include "core/base/error.h"
#include "core/base/stopwatch.h"
#include "core/ml/encoders/pooling_encoder.h"
#include "core/ml/models/models.h"

namespace isogloss::ml {
namespace {

class TorchEngine : public Engine {
 public:
  TorchEngine() { install_block_cache(); }

  std::unique_ptr<Model> make_model(const ModelSpec& spec, const ModelShape& shape, std::uint32_t seed,
                                    const Hardware& hardware) const override {
    const Compute compute(hardware);
    torch::manual_seed(seed);
    switch (spec.architecture) {
      case Architecture::Tdnn:
        return make_tdnn(spec, shape, compute);
      case Architecture::LinearHead:
        return make_linear_head(shape.classes, compute);
      case Architecture::MfccCnn:
        return make_mfcc_cnn(spec, shape.classes, compute);
      case Architecture::Cnn3x3:
        return make_cnn_3x3(spec, shape.classes, compute);
    }
    throw Error("The learning module belongs to another version of Isogloss.");
  }

  std::unique_ptr<Encoder> load_encoder(const Path& folder, const Hardware& hardware) const override {
    return load_pooling_encoder(folder, Compute(hardware));
  }

  double measure_gflops(const Hardware& hardware) const override {
    constexpr std::int64_t kSize = 1024;
    const Compute compute(hardware);
    // No random numbers, since a model may be training in another thread.
    const Tensor matrix = compute.to_activation(torch::arange(kSize * kSize).sin().view({kSize, kSize}));
    double fastest = 1e9;
    for (const Stopwatch all; all.seconds() < 0.3;) {
      const Stopwatch one;
      static_cast<void>(torch::linear(matrix, matrix)[0][0].item<float>());
      fastest = std::min(fastest, one.seconds());
    }
    return 2e-9 * kSize * kSize * kSize / fastest;
  }
};

}  // namespace

const Engine& torch_engine() {
  static const TorchEngine engine;
  return engine;
}

}  // namespace isogloss::ml
