#include "core/ml/models/chunk_network.h"

#include <torch/utils.h>

#include <algorithm>
#include <utility>

#include "core/ml/runtime/tally.h"

namespace isogloss::ml {

std::unique_ptr<Optimiser> ChunkNetwork::make_optimiser() {
  return std::make_unique<Adam>(parameters(), 1e-6, Decay::InGradient);
}

std::size_t ChunkNetwork::start_training(const FitTask& task) {
  optimiser_ = make_optimiser();
  places_.clear();
  for (std::size_t example = 0; example < task.training.size(); ++example) {
    for (std::size_t chunk = 0; chunk < chunking().count(task.training[example].features->rows()); ++chunk) {
      places_.push_back({.example = example, .first_frame = chunk * chunking().hop});
    }
  }
  source_.emplace(task.training, chunking().frames, compute().device, augments() ? 0 : compute().spare_bytes());
  return (places_.size() + task.schedule.batch_size - 1) / task.schedule.batch_size;
}

Batch ChunkNetwork::make_batch(const FitTask& task, std::size_t step_in_epoch) {
  if (step_in_epoch == 0) std::ranges::shuffle(places_, random());
  const auto rest = std::span(places_).subspan(step_in_epoch * task.schedule.batch_size);
  const auto places = rest.first(std::min(rest.size(), task.schedule.batch_size));
  std::vector<const Example*> examples(places.size());
  std::ranges::transform(places, examples.begin(),
                         [&](const ChunkPlace& place) { return &task.training[place.example]; });
  const Tensor chunks = source_->cut(places);
  const auto size = static_cast<std::size_t>(chunks.stride(0));
  for (std::size_t i = 0; augments() && i < places.size(); ++i)
    augment(as_span(chunks).subspan(i * size, size), random());
  return {chunks, examples};
}

Verdict ChunkNetwork::combine(const Tensor& logits) const {
  return {to_vector(pool_chunks(logits)), count_votes(logits), to_vector(logits.log_softmax(1).mean(0))};
}

Tensor ChunkNetwork::recording_logits(const Matrix& features) {
  constexpr std::size_t kChunksAtOnce = 64;
  const std::size_t count = chunking().count(features.rows());
  std::vector<Tensor> outputs;
  for (std::size_t first = 0; first < count; first += kChunksAtOnce) {
    outputs.push_back(hear_chunks(features, first, std::min(kChunksAtOnce, count - first)));
  }
  return torch::cat(outputs);
}

Tensor ChunkNetwork::hear_chunks(const Matrix& features, std::size_t first, std::size_t count) {
  const Tensor chunks = torch::empty({dim(count), dim(chunking().frames), dim(features.columns())});
  for (std::size_t chunk = 0; chunk < count; ++chunk) {
    copy_chunk(features, (first + chunk) * chunking().hop, as_span(chunks[dim(chunk)]));
  }
  return chunk_logits(compute().to_activation(chunks)).to(torch::kCPU, torch::kFloat32);
}

std::vector<LayerView> ChunkNetwork::look_inside(const Matrix& features) {
  const torch::NoGradGuard no_gradients;
  eval();
  views_.emplace();
  hear_chunks(features, 0, 1);
  return *std::exchange(views_, std::nullopt);
}

Tensor ChunkNetwork::block(const std::string& name, const std::vector<Branch>& branches, Pooling pooling) {
  return shown(name, branches.front().filters, conv_block(branches, pooling));
}

Tensor ChunkNetwork::shown(const std::string& name, const Tensor& filters, const Tensor& maps) {
  if (!views_) return maps;
  LayerView& view = views_->emplace_back(LayerView{.name = name});
  for (Index channel = 0; channel < filters.size(0); ++channel) {
    view.filters.push_back(to_matrix(filters[channel].mean(0)));
    view.maps.push_back(to_matrix(maps[0][channel]));
  }
  return maps;
}

}  // namespace isogloss::ml
