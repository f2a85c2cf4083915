#include "ui/report/figures.h"

#include "core/project/corpus_store.h"
#include "core/project/run_store.h"
#include "ui/base/qt_text.h"
#include "ui/plots/confusion_plot.h"
#include "ui/plots/curve_plot.h"
#include "ui/plots/interval_plot.h"

namespace isogloss::ui {

namespace {

std::unique_ptr<ThemedPlot> make_plot(const Project& project, const Run& run, const std::string& kind,
                                      const std::string& field) {
  if (kind == "matrix" || kind == "shares") {
    auto plot = std::make_unique<ConfusionPlot>();
    plot->set_style({.shares = kind == "shares", .by_similarity = kind == "shares"});
    plot->show_matrix(qt_list(run.classes), run.evaluation.confusion);
    return plot;
  }
  if (kind == "by-field") {
    const Corpus corpus = load_corpus(project);
    auto plot = std::make_unique<IntervalPlot>();
    plot->show_groups(qt(field),
                      score_by_field(load_results(project, run), corpus, corpus.field(field).id, run.request.seed));
    return plot;
  }
  const std::vector<std::string> kinds = run_figure_kinds();
  auto plot = std::make_unique<CurvePlot>(static_cast<CurveKind>(std::ranges::find(kinds, kind) - kinds.begin()));
  plot->show_curves(qt_list(run.classes), load_curves(project, run.id));
  return plot;
}

}  // namespace

// The curves come first, in the order of CurveKind.
std::vector<std::string> run_figure_kinds() {
  return {"loss", "accuracy", "macro-f1", "class-f1", "matrix", "shares", "by-field"};
}

std::unique_ptr<ThemedPlot> make_run_figure(const Project& project, const Run& run, const std::string& kind,
                                            const std::string& field) {
  auto plot = make_plot(project, run, kind, field);
  plot->setProperty(kSyntheticProperty, run.synthetic);
  plot->setProperty(kExploratoryProperty, run.exploratory);
  return plot;
}

void export_run_figure(const Project& project, const Run& run, const std::string& kind, const std::string& field,
                       const Path& file) {
  make_run_figure(project, run, kind, field)->export_to(file);
}

void export_sweep_chart(const Experiment& experiment, std::span<const Trial> trials, const Path& file) {
  IntervalPlot plot;
  plot.setProperty(kSyntheticProperty,
                   std::ranges::any_of(trials, [](const Trial& trial) { return trial.run && trial.run->synthetic; }));
  plot.show_sweep(experiment, trials);
  plot.export_to(file);
}

void export_difference_matrix(const Comparison& comparison, bool is_synthetic, const Path& file) {
  ConfusionPlot plot;
  plot.setProperty(kSyntheticProperty, is_synthetic);
  plot.show_difference(comparison);
  plot.export_to(file);
}

}  // namespace isogloss::ui
