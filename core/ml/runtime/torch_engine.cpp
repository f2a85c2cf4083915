#include "core/ml/runtime/torch_engine.h"

#include <torch/utils.h>
#include <torch/version.h>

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
    torch::manual_seed(seed);
    if (!spec.is_pretrained()) return model_makers().at(spec.name)({spec, shape, Compute(hardware)});
    // The head's sums are small, and are done on the CPU wherever the encoder ran.
    return model_makers().at("linear-head")(
        {spec, shape, Compute({.precision = hardware.precision, .callers = hardware.callers})});
  }

  std::unique_ptr<Encoder> load_encoder(const Path& folder, const Hardware& hardware) const override {
    return load_pooling_encoder(folder, hardware);
  }

  std::string describe(const Hardware& hardware) const override {
    const Compute compute(hardware);
    return c10::str("libtorch ", TORCH_VERSION, compute.format == torch::kFloat32 ? ", float32 on " : ", bfloat16 on ",
                    compute.device.is_cuda() ? "a CUDA GPU" : c10::str(compute.threads, " CPU threads"));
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
