#include "core/ml/models/ridge.h"

#include "core/eval/splits.h"
#include "core/ml/runtime/tally.h"

namespace isogloss::ml {
namespace {

/// The inner folds, and then the fit on all cases, side by side: tensors are cases × fits × classes.
struct RidgeProblem {
  RidgeProblem(const FitTask& task, std::size_t classes) {
    constexpr std::size_t kInnerFolds = 5;
    std::vector<Case> cases;
    std::vector<std::int64_t> case_labels;
    for (const Example& example : task.training) {
      cases.push_back({example.speaker, example.label, example.is_truth});
      case_labels.push_back(dim(example.label));
    }
    const std::vector<Fold> folds = split_by_speaker(cases, kInnerFolds, task.seed);
    Matrix trained(cases.size(), folds.size() + 1);
    Matrix tested = trained;
    for (std::size_t fold = 0; fold < folds.size(); ++fold) {
      for (const std::size_t index : folds[fold].training) trained.row(index)[fold] = 1;
      for (const std::size_t index : folds[fold].test) tested.row(index)[fold] = 1;
    }
    is_trained = as_tensor(trained).unsqueeze(2).clone();
    is_trained.select(1, -1).fill_(1);
    is_tested = as_tensor(tested).unsqueeze(2).clone();
    judged = is_tested.sum({1, 2}).nonzero().flatten();
    labels = torch::tensor(case_labels);

    // Dividing by the root of a class's size gives every class the same share of the loss.
    targets = torch::one_hot(labels, dim(classes)).to(torch::kFloat32).unsqueeze(1);
    if (task.schedule.balances) targets = targets / (targets * is_trained).sum(0).clamp_min(1).sqrt();
    targets = targets - (targets * is_trained).sum(0) / is_trained.sum(0).clamp_min(1);
  }

  Tensor held_out(const Tensor& values) const { return (values * is_tested).sum(1).index_select(0, judged); }

  Tensor is_trained;
  Tensor is_tested;
  Tensor judged;
  Tensor labels;
  Tensor targets;
};

CurveScores curve_scores(const Tensor& scores, const Tensor& targets, const Tensor& labels) {
  Tally tally(static_cast<std::size_t>(scores.size(1)));
  tally.add_loss(((scores - targets).square().sum() / (targets.square().sum() + 1e-12)).item<double>(), 1);
  tally.add_verdicts(scores, labels);
  return tally.scores();
}

}  // namespace

RidgeFit fit_ridge(const Similarity& similarity, const FitTask& task, std::size_t classes,
                   const std::function<void()>& on_step) {
  constexpr double kRidge = 0.1;  // Similarities are cosines, so one value suits any corpus.
  const RidgeProblem problem(task, classes);
  const Tensor weights = torch::zeros_like(problem.targets);
  const Tensor scores = torch::zeros_like(weights);
  const Tensor residual = problem.targets * problem.is_trained;
  Tensor direction = residual.clone();
  Tensor error = residual.square().sum(0).clamp_min(1e-20);
  const Tensor small_error = 1e-5 * error + 1e-19;

  RidgeFit fit;
  for (std::size_t step = 1; step <= task.schedule.epochs && (step == 1 || (error > small_error).any().item<bool>());
       ++step) {
    on_step();
    const Tensor moved = similarity(direction.flatten(1)).view_as(direction);
    const Tensor curved = moved * problem.is_trained + kRidge * direction;
    const Tensor length = error / (direction * curved).sum(0).clamp_min(1e-20);
    weights.addcmul_(length, direction);
    scores.addcmul_(length, moved);
    residual.addcmul_(length, curved, -1);
    const Tensor last_error = std::exchange(error, residual.square().sum(0).clamp_min(1e-20));
    direction = residual + error / last_error * direction;
    fit.curve.push_back({.epoch = static_cast<double>(step),
                         .training = curve_scores(scores.select(1, -1), problem.targets.select(1, -1), problem.labels),
                         .validation = curve_scores(problem.held_out(scores), problem.held_out(problem.targets),
                                                    problem.labels.index_select(0, problem.judged))});
  }
  fit.weights = weights.select(1, -1);
  fit.held_out_scores = problem.held_out(scores);
  return fit;
}

ScoreScaling fit_score_scaling(const Tensor& scores, const Tensor& labels, bool balances) {
  const std::int64_t classes = scores.size(1);
  const auto count = static_cast<double>(scores.size(0));
  const double spread = std::max(scores.std().item<double>(), 1e-9);
  const Tensor x = scores.to(torch::kFloat64) / spread;
  const Tensor rarity =
      torch::bincount(labels).to(torch::kFloat64).index_select(0, labels).pow(balances ? -0.5 : 0).unsqueeze(1);
  const Tensor weight = rarity / rarity.mean();
  // Slightly soft targets keep the scale finite when every case is right.
  const double doubt = 1 / (count + 2);
  const Tensor targets = weight * (torch::one_hot(labels, classes).to(torch::kFloat64) * (1 - doubt) +
                                   doubt / static_cast<double>(classes));

  // The parameters are the scale, then each class's bias.
  const Tensor penalty = torch::full(classes + 1, 0.1, torch::kFloat64);
  penalty[0].fill_(1e-3);
  const auto log_odds = [&](const Tensor& parameters) { return parameters[0] * x + parameters.slice(0, 1); };
  const auto loss = [&](const Tensor& parameters) {
    return ((penalty * parameters.square()).sum() / 2 - (targets * log_odds(parameters).log_softmax(1)).sum())
        .item<double>();
  };
  Tensor parameters = torch::zeros_like(penalty);
  for (int newton_step = 0; newton_step < 12; ++newton_step) {
    const Tensor probabilities = log_odds(parameters).softmax(1);
    const Tensor weighted = weight * probabilities;
    const Tensor centred = x - (probabilities * x).sum(1, true);
    const Tensor gradient =
        torch::cat({((weighted - targets) * x).sum().view(1), (weighted - targets).sum(0)}) + penalty * parameters;
    const Tensor edge = torch::cat({(weighted * centred.square()).sum().view(1), (weighted * centred).sum(0)});
    const Tensor hessian =
        torch::constant_pad_nd(weighted.sum(0).diag() - weighted.t().mm(probabilities), {1, 0, 1, 0});
    hessian.select(0, 0).copy_(edge);
    hessian.select(1, 0).copy_(edge);
    const Tensor move = torch::linalg_solve(hessian + penalty.diag(), gradient);
    const double before = loss(parameters);
    for (int halving = 0; halving < 10 && loss(parameters - move) > before + 1e-9; ++halving) move.div_(2);
    parameters = parameters - move;
  }
  parameters[0].clamp_min_(1e-3);  // Scores that point the wrong way are noise, not something to turn around.
  return {.scale = parameters[0].item<double>() / spread,
          .bias = parameters.slice(0, 1).to(torch::kFloat32),
          .loss = loss(parameters) / count};
}

}  // namespace isogloss::ml
