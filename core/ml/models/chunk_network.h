#pragma once

#include "core/base/random.h"
#include "core/ml/models/network_model.h"

namespace isogloss::ml {

/// A network of the papers' kind: each epoch visits every fixed chunk once, and a recording is judged by its chunks.
class ChunkNetwork : public NetworkModel {
 protected:
  using NetworkModel::NetworkModel;

  /// From chunks × frames × bands to chunks × classes.
  virtual Tensor logits(const Tensor& chunks) = 0;
  virtual std::unique_ptr<Optimiser> make_optimiser() = 0;
  /// Changes one training chunk of frames × bands in place.
  virtual void augment(std::span<float> /*chunk*/, Random& /*random*/) const {}
  /// A recording's scores from its chunks' logits: their mean log-probability, unless a model votes.
  virtual Tensor combine(const Tensor& logits) const { return logits.log_softmax(1).mean(0); }

 private:
  struct ChunkPlace {
    const Example* example = nullptr;
    std::size_t first_frame = 0;
  };

  std::size_t start_training(const FitTask& task) final;
  Batch make_batch(const FitTask& task, std::size_t step_in_epoch) final;
  std::pair<Tensor, Tensor> training_loss(const Batch& batch) final;
  void descend(double learning_rate, double /*progress*/) final { optimiser_->step(learning_rate); }
  RecordingVerdict judge(const Matrix& features) final;

  std::vector<ChunkPlace> places_;
  Random random_ = make_random(0, Stream::Fit);
  std::unique_ptr<Optimiser> optimiser_;
};

}  // namespace isogloss::ml
