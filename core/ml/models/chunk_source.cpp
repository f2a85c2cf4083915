#include "core/ml/models/chunk_source.h"

#include <ATen/Parallel.h>

namespace isogloss::ml {

ChunkSource::ChunkSource(std::span<const Example> examples, std::size_t frames, torch::Device device,
                         std::size_t spare_bytes)
    : examples_(examples), frames_(frames) {
  for (const Example& example : examples) starts_.push_back(starts_.back() + dim(example.features->rows()));
  const std::size_t bands = examples.front().features->columns();
  if (static_cast<std::size_t>(starts_.back()) * bands * sizeof(float) > spare_bytes) return;
  resident_ = torch::empty({starts_.back(), dim(bands)}, device);
  for (std::size_t i = 0; i < examples.size(); ++i) {
    resident_.slice(0, starts_[i], starts_[i + 1]).copy_(as_tensor(examples[i].features->whole()));
  }
}

Tensor ChunkSource::cut(std::span<const ChunkPlace> places) const {
  const std::size_t bands = examples_.front().features->columns();
  if (resident_.defined()) {
    std::vector<Index> rows;
    for (const auto& [example, first_frame] : places) {
      for (std::size_t frame = first_frame; frame < first_frame + frames_; ++frame) {
        rows.push_back(starts_[example] + dim(frame % examples_[example].features->rows()));
      }
    }
    return resident_.index_select(0, torch::tensor(rows).to(resident_.device(), true))
        .view({-1, dim(frames_), dim(bands)});
  }
  Tensor chunks = torch::empty({std::ssize(places), dim(frames_), dim(bands)});
  at::parallel_for(0, std::ssize(places), 1, [&, size = frames_ * bands](Index first, Index end) {
    for (auto i = static_cast<std::size_t>(first); dim(i) < end; ++i) {
      const Matrix part = examples_[places[i].example].features->slice(places[i].first_frame, frames_);
      copy_chunk(part, 0, as_span(chunks).subspan(i * size, size));
    }
  });
  return chunks;
}

}  // namespace isogloss::ml
