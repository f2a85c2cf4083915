#include <ATen/Parallel.h>

#include "core/base/stopwatch.h"
#include "core/ml/encoders/moments.h"
#include "core/ml/models/models.h"
#include "core/ml/models/ridge.h"
#include "core/ml/runtime/weights.h"

namespace isogloss::ml {
namespace {

/// Less the training mean, and of length 1.
Tensor direction_from(const Tensor& mean, const Tensor& values) {
  Tensor centred = values - mean;
  return centred.div_(centred.norm(2, -1, true) + 1e-12);
}

/// One row of the encoder's summary, for all training cases.
class SummaryRow {
 public:
  SummaryRow(std::span<const Example> examples, std::size_t row, const Compute& compute)
      : mean_(torch::zeros(dim(examples[0].features->columns()))),
        directions_(torch::empty({std::ssize(examples), mean_.size(0)}, compute.format)) {
    Matrix buffer;
    for (const Example& example : examples)
      mean_.add_(as_tensor(example.features->row(row, buffer)), 1.0 / static_cast<double>(examples.size()));
    at::parallel_for(0, std::ssize(examples), 1, [&](std::int64_t first, std::int64_t end) {
      Matrix own_buffer;
      for (std::int64_t index = first; index < end; ++index) {
        directions_[index].copy_(
            direction_from(mean_, as_tensor(examples[static_cast<std::size_t>(index)].features->row(row, own_buffer))));
      }
    });
    // The matrix of all cosines is the quickest way for a few thousand cases, but grows as their square.
    constexpr std::size_t kMostForMatrix = 3000;
    if (examples.size() <= kMostForMatrix) cosines_ = directions_.mm(directions_.t()).to(torch::kFloat32);
  }

  const Tensor& mean() const { return mean_; }
  /// From weights on the cases to weights on the statistics.
  Tensor combine(const Tensor& weights) const { return weights.t().to(directions_.dtype()).mm(directions_); }
  Tensor times_cosines(const Tensor& columns) const {
    return cosines_.defined() ? cosines_.mm(columns) : directions_.mm(combine(columns).t()).to(torch::kFloat32);
  }

 private:
  Tensor mean_;
  Tensor directions_;
  Tensor cosines_;
};

/// A linear classifier on an encoder's summary. Inner folds choose its rows and scale its scores.
class LinearHead : public Model {
 public:
  explicit LinearHead(const ModelParts& parts) : classes_(parts.shape.classes), compute_(parts.compute) {}

  FitReport fit(const FitTask& task) override {
    const Stopwatch stopwatch;
    const std::size_t row_count = task.training[0].features->rows();
    std::vector<std::int64_t> truths;
    for (const Example& example : task.training) {
      if (example.is_truth) truths.push_back(dim(example.label));
    }
    // The candidates are each two neighbouring rows, and the last alone. Only two rows are in memory at a time.
    std::vector<SummaryRow> rows;
    std::optional<Candidate> best;
    for (std::size_t first = 0; first < row_count; ++first) {
      const auto report = [&] { task.on_progress(static_cast<double>(first) / static_cast<double>(row_count)); };
      report();
      if (!rows.empty()) rows.erase(rows.begin());
      while (rows.size() < 2 && first + rows.size() < row_count)
        rows.emplace_back(task.training, first + rows.size(), compute_);
      Candidate candidate{.fit = fit_ridge(mean_cosine(rows), task, classes_, report)};
      candidate.scaling =
          fit_score_scaling(candidate.fit.held_out_scores, torch::tensor(truths), task.schedule.balances);
      if (best && best->scaling.loss <= candidate.scaling.loss) continue;
      best = candidate;
      adopt(first, rows, candidate);
    }

    FitReport report{.choices = describe_rows(row_count)};
    const Tensor log_odds = best->fit.held_out_scores * best->scaling.scale + bias_;
    for (const std::int64_t truth : truths)
      report.held_out.push_back({to_vector(log_odds[std::ssize(report.held_out)]), static_cast<std::size_t>(truth)});
    for (const CurvePoint& point : best->fit.curve) task.on_epoch(point);
    report.chunks_trained = std::ssize(task.training) * std::ssize(best->fit.curve);
    report.training_seconds = stopwatch.seconds();
    return report;
  }

  std::vector<Verdict> judge(const Matrix& features) override {
    return judge_rows(as_tensor(features).narrow(0, first_row_, means_.size(0)));
  }

  std::vector<Verdict> judge_frames(const HeardFrames& frames) override {
    Moments moments;
    moments.add(needed_layers(frames));
    return judge_rows(chosen_rows(moments.summary(), frames));
  }

  std::vector<float> weigh_frames(const HeardFrames& frames, const HeardFrames& probed,
                                  std::span<const float> class_weights) override {
    Moments moments;
    moments.add(needed_layers(frames));
    const Tensor summary = moments.summary();
    const Tensor rows = chosen_rows(summary, frames);
    const Tensor directions = direction_from(means_, rows);
    const Tensor on_directions = weights_.t().mv(as_tensor(class_weights)).view_as(means_);
    const Tensor slopes = torch::zeros_like(summary);
    chosen_rows(slopes, frames)
        .copy_((on_directions - directions * (on_directions * directions).sum(1, true)) /
               ((rows - means_).norm(2, 1, true) + 1e-12));
    return to_vector(moments.influence(slopes, needed_layers(probed)));
  }

  void write(const Path& file) const override {
    save_tensors(file,
                 {{"first_row", torch::tensor(first_row_)}, {"means", means_}, {"weights", weights_}, {"bias", bias_}});
  }

  void read(const Path& file) override {
    SafetensorsReader reader(file);
    first_row_ = read_tensor(reader, "first_row").item<std::int64_t>();
    means_ = read_tensor(reader, "means");
    weights_ = read_tensor(reader, "weights", {dim(classes_), means_.numel()});
    bias_ = read_tensor(reader, "bias", dim(classes_));
  }

  std::int64_t parameter_count() const override { return weights_.numel() + bias_.numel(); }

 private:
  struct Candidate {
    RidgeFit fit;
    ScoreScaling scaling;
  };

  std::vector<Verdict> judge_rows(const Tensor& rows) const {
    return {{.scores = to_vector(torch::addmv(bias_, weights_, direction_from(means_, rows).flatten()))}};
  }

  /// The summary's last row, of means and deviations, takes in every layer. The others take one each.
  bool needs_all(const HeardFrames& layers) const { return first_row_ + means_.size(0) > std::ssize(layers); }

  Tensor needed_layers(const HeardFrames& layers) const {
    std::vector<Tensor> all(layers.size());
    std::ranges::transform(layers, all.begin(), [](const Matrix& layer) { return as_tensor(layer); });
    if (needs_all(layers)) return torch::stack(all);
    return torch::stack(std::vector(all.begin() + first_row_, all.begin() + first_row_ + means_.size(0)));
  }

  /// Of the summary of `needed_layers`.
  Tensor chosen_rows(const Tensor& summary, const HeardFrames& layers) const {
    return summary.narrow(0, needs_all(layers) ? first_row_ : 0, means_.size(0));
  }

  static Similarity mean_cosine(const std::vector<SummaryRow>& rows) {
    return [&rows](const Tensor& columns) {
      Tensor sum = torch::zeros_like(columns);
      for (const SummaryRow& row : rows) sum.add_(row.times_cosines(columns), 1.0 / static_cast<double>(rows.size()));
      return sum;
    };
  }

  void adopt(std::size_t first_row, const std::vector<SummaryRow>& rows, const Candidate& candidate) {
    std::vector<Tensor> means;
    std::vector<Tensor> weights;
    for (const SummaryRow& row : rows) {
      means.push_back(row.mean());
      weights.push_back(row.combine(candidate.fit.weights).to(torch::kFloat32));
    }
    first_row_ = dim(first_row);
    means_ = torch::stack(means);
    weights_ = torch::cat(weights, 1) * (candidate.scaling.scale / static_cast<double>(rows.size()));
    bias_ = candidate.scaling.bias;
  }

  std::string describe_rows(std::size_t row_count) const {
    const std::int64_t layers = dim(row_count) - 1;
    if (first_row_ == layers) return "means and deviations";
    if (first_row_ == layers - 1) return "correlations in the top kept layer, with means and deviations";
    return c10::str("correlations in kept layers ", first_row_ + 1, " and ", first_row_ + 2, " of ", layers);
  }

  std::size_t classes_;
  Compute compute_;
  std::int64_t first_row_ = 0;
  Tensor means_;
  Tensor weights_;
  Tensor bias_;
};

const ListedModel<LinearHead> kLinearHead("linear-head");

}  // namespace
}  // namespace isogloss::ml
