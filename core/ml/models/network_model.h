#pragma once

#include <torch/nn/module.h>

#include "core/base/random.h"
#include "core/ml/models/models.h"
#include "core/ml/runtime/optimisers.h"

namespace isogloss::ml {

struct Batch {
  /// Chunks × frames × bands.
  Tensor chunks;
  /// Where each came from.
  std::vector<const Example*> examples;
};

/// The examples' labels for one field, the label itself being field 0. A missing one is -1.
Tensor labels_of(std::span<const Example* const> examples, std::size_t field);

/// A network trained by gradient steps. Its outputs are the classes of each field, one field after another.
class NetworkModel : public Model, public torch::nn::Module {
 public:
  FitReport fit(const FitTask& task) final;
  std::vector<Verdict> judge(const Matrix& features) final;
  void write(const Path& file) const final;
  void read(const Path& file) final;
  std::int64_t parameter_count() const final;

 protected:
  explicit NetworkModel(const ModelParts& parts);

  /// Prepares for training, and returns the number of steps in an epoch.
  virtual std::size_t start_training(const FitTask& task) = 0;
  virtual Batch make_batch(const FitTask& task, std::size_t step_in_epoch) = 0;
  /// From chunks × frames × bands to chunks × outputs.
  virtual Tensor chunk_logits(const Tensor& chunks) = 0;
  virtual double label_smoothing() const { return 0; }
  /// `progress` runs from 0 to 1 over the most epochs.
  virtual void descend(double learning_rate, double progress) = 0;
  /// Runs without gradients after the last step.
  virtual void finish_training(const FitTask& /*task*/) {}

  /// One row for each chunk, or one for the whole recording. The validation loss is taken over these.
  virtual Tensor recording_logits(const Matrix& features) = 0;
  /// From one field's columns of those.
  virtual Verdict combine(const Tensor& logits) const = 0;

  const Chunking& chunking() const { return chunking_; }
  /// Of each field.
  const std::vector<std::int64_t>& class_counts() const { return class_counts_; }
  std::int64_t output_count() const;
  const Compute& compute() const { return compute_; }
  Random& random() { return random_; }

 private:
  CurveScores train_epoch(const FitTask& task, std::size_t epoch, std::size_t steps, std::size_t expected_epochs,
                          FitReport& report);
  CurveScores validate(const FitTask& task, double progress);

  Chunking chunking_;
  std::vector<std::int64_t> class_counts_;
  Compute compute_;
  Random random_ = make_random(0, Stream::Fit);
};

}  // namespace isogloss::ml
