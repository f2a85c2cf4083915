#pragma once

// The face of the learning module. It names no libtorch type, so callers neither compile against libtorch nor load it.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/files.h"
#include "core/eval/calibration.h"
#include "core/eval/curve.h"
#include "core/features/encoder.h"
#include "core/features/stored_features.h"
#include "core/models/catalogue.h"

namespace isogloss {

struct Example {
  const StoredFeatures* features = nullptr;
  std::size_t label = 0;
  std::size_t speaker = 0;
  /// False for an accepted suggestion, which must not judge the model.
  bool is_truth = true;
  /// For each other field that is learnt at the same time.
  std::vector<std::optional<std::size_t>> side_labels;
};

struct FitTask {
  std::vector<Example> training;
  /// Other speakers than those in `training`. May be empty.
  std::vector<Example> validation;
  Schedule schedule;
  std::uint32_t seed = 0;
  /// Called at every step with the expected share of the work done. It throws to stop the training.
  std::function<void(double fraction)> on_progress = [](double) {};
  std::function<void(CurvePoint)> on_epoch = [](const CurvePoint&) {};
};

struct FitReport {
  std::int64_t chunks_trained = 0;
  double training_seconds = 0;
  /// From a model that cross-validates itself: the training speakers' held-out scores, for calibration.
  std::vector<ScoredCase> held_out;
  /// What the model chose for itself, in words.
  std::string choices;
};

struct ModelShape {
  std::size_t classes = 0;
  FrontEnd front_end;
  /// The numbers of classes of the other fields. Only networks take any.
  std::vector<std::size_t> side_classes;
};

struct Verdict {
  /// The recording's log-odds for each class, before calibration.
  std::vector<float> scores;
  /// How many of its chunks were taken for each class. Empty if the model judges recordings whole.
  std::vector<std::size_t> chunk_votes;
  /// Its chunks' mean log-probabilities, which answer small changes where votes do not. Empty if it has no chunks.
  std::vector<float> smooth_scores;
};

/// What a model pools over time, with one row a frame: its features, or each layer of `Encoder::pooled_states`.
using HeardFrames = std::vector<Matrix>;

/// One convolution layer of a network. Each matrix is frames × bands.
struct LayerView {
  std::string name;
  /// One for each channel that comes out: its weights, averaged over the channels that go in.
  std::vector<Matrix> filters;
  /// What each of those channels made of a chunk.
  std::vector<Matrix> maps;
};

class Model {
 public:
  virtual ~Model() = default;
  virtual FitReport fit(const FitTask& task) = 0;
  /// One for the label, and then one for each other field.
  virtual std::vector<Verdict> judge(const Matrix& features) = 0;
  /// The same for any stretch of a recording.
  virtual std::vector<Verdict> judge_frames(const HeardFrames& frames) { return judge(frames.front()); }
  /// What each frame of `probed` would add to (`class_weights` · scores) if it joined `frames`, to first order.
  /// Empty if the model cannot say, and must be asked by hiding parts of its input.
  virtual std::vector<float> weigh_frames(const HeardFrames& /*frames*/, const HeardFrames& /*probed*/,
                                          std::span<const float> /*class_weights*/) {
    return {};
  }
  /// Its two-dimensional convolutions, if it has any, as they answer the first chunk of `features`.
  virtual std::vector<LayerView> look_inside(const Matrix& /*features*/) { return {}; }
  virtual void write(const Path& file) const = 0;
  virtual void read(const Path& file) = 0;
  virtual std::int64_t parameter_count() const = 0;
};

enum class Precision : std::uint8_t {
  /// bfloat16 where the processor has it.
  Fastest,
  Float32
};

struct Hardware {
  /// "auto", "cpu" or "cuda".
  std::string device = "cpu";
  Precision precision = Precision::Fastest;
  /// How many threads will call at once, and so must share the cores.
  std::size_t callers = 1;
  /// Whether Whisper may multiply 8-bit integers, which moves its values a little.
  bool allows_int8 = false;
};

/// libtorch has one random generator, so train one model at a time.
class Engine {
 public:
  virtual ~Engine() = default;
  virtual std::unique_ptr<Model> make_model(const ModelSpec& spec, const ModelShape& shape, std::uint32_t seed,
                                            const Hardware& hardware) const = 0;
  /// `folder` holds the publisher's `config.json` and `model.safetensors`.
  virtual std::unique_ptr<Encoder> load_encoder(const Path& folder, const Hardware& hardware) const = 0;
  /// Such as "libtorch 2.14.1, bfloat16 on 2 CPU threads". Throws if the hardware is not there.
  virtual std::string describe(const Hardware& hardware) const = 0;
  /// Of plain matrix products. It takes a moment.
  virtual double measure_gflops(const Hardware& hardware) const = 0;
};

/// Loads the module, and libtorch with it, on first use.
const Engine& engine();

}  // namespace isogloss
