#include "core/ml/runtime/tally.h"

#include <cmath>

#include "core/base/error.h"

namespace isogloss::ml {

void require_finite(double loss) {
  if (!std::isfinite(loss)) {
    throw Error(
        "Training broke down: the loss is no longer a number (NaN). Lower the learning rate, or leave it at "
        "the model's default, and train again.");
  }
}

std::vector<std::size_t> count_votes(const Tensor& logits) {
  const Tensor counts = torch::bincount(logits.argmax(1).cpu(), {}, logits.size(1));
  return {counts.data_ptr<std::int64_t>(), counts.data_ptr<std::int64_t>() + counts.numel()};
}

void Tally::add_loss(double mean_loss, std::int64_t count) {
  require_finite(mean_loss);
  loss_sum_ += mean_loss * static_cast<double>(count);
  loss_count_ += static_cast<double>(count);
}

void Tally::add_verdicts(const Tensor& logits, const Tensor& labels) {
  const Tensor pairs = torch::stack({labels.cpu(), logits.argmax(1).cpu()}, 1);
  const auto pair = pairs.accessor<std::int64_t, 2>();
  for (std::int64_t row = 0; row < pairs.size(0); ++row) {
    add_verdict(static_cast<std::size_t>(pair[row][0]), static_cast<std::size_t>(pair[row][1]));
  }
}

CurveScores Tally::scores() const {
  const Scores all = score_confusion(confusion_);
  CurveScores result{.loss = loss_sum_ / loss_count_, .accuracy = all.accuracy, .macro_f1 = all.macro_f1};
  for (const ClassScores& item : all.classes) result.class_f1.push_back(item.f1);
  return result;
}

}  // namespace isogloss::ml
