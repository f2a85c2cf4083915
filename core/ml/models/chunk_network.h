#pragma once

#include "core/ml/models/network_model.h"

namespace isogloss::ml {

/// A network of the papers' kind: each epoch visits every fixed chunk once, and a recording is judged by its chunks.
class ChunkNetwork : public NetworkModel {
 protected:
  using NetworkModel::NetworkModel;

  /// The singing paper's, unless a model has its own.
  virtual std::unique_ptr<Optimiser> make_optimiser();
  /// Changes one training chunk of frames × bands in place.
  virtual void augment(std::span<float> /*chunk*/, Random& /*random*/) const {}
  /// A recording's scores from its chunks' logits: their mean log-probability, unless a model votes.
  virtual Tensor pool_chunks(const Tensor& logits) const { return logits.log_softmax(1).mean(0); }

 private:
  struct ChunkPlace {
    const Example* example = nullptr;
    std::size_t first_frame = 0;
  };

  std::size_t start_training(const FitTask& task) final;
  Batch make_batch(const FitTask& task, std::size_t step_in_epoch) final;

  void descend(double learning_rate, double /*progress*/) final { optimiser_->step(learning_rate); }
  Tensor recording_logits(const Matrix& features) final;
  Verdict combine(const Tensor& logits) const final;

  std::vector<ChunkPlace> places_;

  std::unique_ptr<Optimiser> optimiser_;
};

}  // namespace isogloss::ml
