#pragma once

#include "core/ml/layers/conv_block.h"
#include "core/ml/models/chunk_source.h"
#include "core/ml/models/network_model.h"

namespace isogloss::ml {

/// A network of the papers' kind: each epoch visits every fixed chunk once, and a recording is judged by its chunks.
class ChunkNetwork : public NetworkModel {
 public:
  std::vector<LayerView> look_inside(const Matrix& features) final;

 protected:
  using NetworkModel::NetworkModel;

  /// The singing paper's, unless a model has its own.
  virtual std::unique_ptr<Optimiser> make_optimiser();
  /// If so, batches are made on the CPU, where `augment` changes each chunk of frames × bands in place.
  virtual bool augments() const { return false; }
  virtual void augment(std::span<float> /*chunk*/, Random& /*random*/) const {}
  /// A recording's scores from its chunks' logits: their mean log-probability, unless a model votes.
  virtual Tensor pool_chunks(const Tensor& logits) const { return logits.log_softmax(1).mean(0); }

  /// A `conv_block` that `look_inside` shows under `name`, with the first branch's filters.
  Tensor block(const std::string& name, const std::vector<Branch>& branches, Pooling pooling = Pooling::None);
  /// The same for any other layer. Returns `maps`.
  Tensor shown(const std::string& name, const Tensor& filters, const Tensor& maps);

 private:
  std::size_t start_training(const FitTask& task) final;
  Batch make_batch(const FitTask& task, std::size_t step_in_epoch) final;
  void descend(double learning_rate, double /*progress*/) final { optimiser_->step(learning_rate); }
  Tensor recording_logits(const Matrix& features) final;
  Verdict combine(const Tensor& logits) const final;
  /// Their logits, as float32 on the CPU.
  Tensor hear_chunks(const Matrix& features, std::size_t first, std::size_t count);

  std::vector<ChunkPlace> places_;
  std::optional<ChunkSource> source_;
  std::unique_ptr<Optimiser> optimiser_;
  /// Only while `look_inside` runs.
  std::optional<std::vector<LayerView>> views_;
};

}  // namespace isogloss::ml
