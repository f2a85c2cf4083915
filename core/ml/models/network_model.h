#pragma once

#include <torch/nn/module.h>

#include "core/ml/runtime/optimisers.h"
#include "core/ml/runtime/tally.h"

namespace isogloss::ml {

struct Batch {
  /// Chunks × frames × bands.
  Tensor chunks;
  Tensor labels;
};

struct RecordingVerdict {
  std::vector<float> scores;
  /// One row a chunk. The validation loss is taken over these.
  Tensor logits;
};

/// A network trained by gradient steps, with early stopping where its schedule has patience.
class NetworkModel : public Model, public torch::nn::Module {
 public:
  FitReport fit(const FitTask& task) final;
  std::vector<float> score(const Matrix& features) final;
  void save(const Path& file) const final;
  void load(const Path& file) final;
  std::int64_t parameter_count() const final;

 protected:
  NetworkModel(const ModelSpec& spec, std::size_t classes, const Compute& compute)
      : chunking_(spec.chunking), classes_(classes), compute_(compute) {}

  /// Prepares for training, and returns the number of steps in an epoch.
  virtual std::size_t start_training(const FitTask& task) = 0;
  virtual Batch make_batch(const FitTask& task, std::size_t step_in_epoch) = 0;
  /// Returns the loss to descend, and the logits of each chunk.
  virtual std::pair<Tensor, Tensor> training_loss(const Batch& batch) = 0;
  /// `progress` runs from 0 to 1 over the most epochs.
  virtual void descend(double learning_rate, double progress) = 0;
  /// Runs without gradients after the last step. Returns whether it has changed how recordings are judged.
  virtual bool finish_training(const FitTask& /*task*/) { return false; }
  virtual RecordingVerdict judge(const Matrix& features) = 0;

  const Chunking& chunking() const { return chunking_; }
  std::size_t classes() const { return classes_; }
  const Compute& compute() const { return compute_; }

 private:
  CurveScores train_epoch(const FitTask& task, std::size_t epoch, std::size_t steps, std::size_t expected_epochs,
                          FitReport& report);
  CurveScores validate(const FitTask& task, double progress, std::vector<ScoredCase>& held_out);

  Chunking chunking_;
  std::size_t classes_;
  Compute compute_;
};

}  // namespace isogloss::ml
