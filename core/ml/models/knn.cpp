#include "core/base/random.h"
#include "core/base/stopwatch.h"
#include "core/ml/models/models.h"
#include "core/ml/runtime/tally.h"
#include "core/ml/runtime/weights.h"

namespace isogloss::ml {
namespace {

/// The singing paper's baseline: each frame takes the votes of its ten nearest training frames.
class Knn : public Model {
 public:
  explicit Knn(const ModelParts& parts)
      : hop_(parts.spec.chunking.hop), classes_(dim(parts.shape.classes)), compute_(parts.compute) {}

  FitReport fit(const FitTask& task) override {
    constexpr std::size_t kMostReferences = 20'000;
    const Stopwatch stopwatch;
    std::vector<std::pair<const Example*, std::size_t>> frames;
    for (const Example& example : task.training) {
      for (std::size_t frame = 0; frame < example.features->rows(); frame += hop_) frames.emplace_back(&example, frame);
    }
    std::ranges::shuffle(frames, make_random(task.seed, Stream::Fit));
    frames.resize(std::min(frames.size(), kMostReferences));
    Matrix references(0, kBands);
    std::vector<std::int64_t> labels;
    for (const auto& [example, frame] : frames) {
      std::ranges::copy(example->features->slice(frame, 1).values().first(kBands), references.add_row().begin());
      labels.push_back(dim(example->label));
    }
    adopt(as_tensor(references).clone(), torch::tensor(labels));
    task.on_progress(0.5);
    return {.chunks_trained = std::ssize(frames),
            .training_seconds = stopwatch.seconds(),
            .choices = std::to_string(frames.size()) + " reference frames"};
  }

  std::vector<Verdict> judge(const Matrix& features) override {
    constexpr std::int64_t kNeighbours = 10;
    constexpr std::int64_t kFramesAtOnce = 256;
    std::vector<Tensor> parts;
    for (const Tensor& frames :
         as_tensor(features).slice(0, 0, {}, dim(hop_)).narrow(1, 0, kBands).split(kFramesAtOnce)) {
      // The nearest reference has the highest frame · reference - ½ |reference|².
      const Tensor nearness = torch::addmm(offsets_, frames.to(compute_.device), references_.t());
      const Tensor nearest = std::get<1>(nearness.topk(std::min(kNeighbours, labels_.size(0)), 1, true, false));
      parts.push_back(torch::one_hot(labels_.take(nearest), classes_).sum(1));
    }
    const Tensor votes = torch::cat(parts);
    return {{.scores = to_vector((votes.sum(0) + 0.5).log()), .chunk_votes = count_votes(votes)}};
  }

  void write(const Path& file) const override {
    save_tensors(file, {{"references", references_}, {"labels", labels_}});
  }

  void read(const Path& file) override {
    SafetensorsReader reader(file);
    const Tensor labels = read_tensor(reader, "labels").to(torch::kInt64);
    adopt(read_tensor(reader, "references", {labels.size(0), kBands}), labels);
  }

  std::int64_t parameter_count() const override { return 0; }

 private:
  static constexpr std::int64_t kBands = 40;

  void adopt(const Tensor& references, const Tensor& labels) {
    references_ = references.to(compute_.device);
    labels_ = labels.to(compute_.device);
    offsets_ = -references_.square().sum(1) / 2;
  }

  std::size_t hop_;
  std::int64_t classes_;
  Compute compute_;
  Tensor references_;
  Tensor labels_;
  Tensor offsets_;
};

const ListedModel<Knn> kKnn("knn");

}  // namespace
}  // namespace isogloss::ml
