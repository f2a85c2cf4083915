#pragma once

// Figures drawn without a window. The file's extension chooses PDF, SVG, PNG or CSV.

#include "core/jobs/scoring.h"
#include "core/jobs/sweep.h"
#include "ui/plots/figure_format.h"

namespace isogloss::ui {

class ThemedPlot;

std::vector<std::string> run_figure_kinds();

/// `field` is for the kind "by-field".
std::unique_ptr<ThemedPlot> make_run_figure(const Project& project, const Run& run, const std::string& kind,
                                            const std::string& field = {});

void export_run_figure(const Project& project, const Run& run, const std::string& kind, const std::string& field,
                       const Path& file);
void export_sweep_chart(const Experiment& experiment, std::span<const Trial> trials, const Path& file);
void export_difference_matrix(const Comparison& comparison, bool is_synthetic, const Path& file);

}  // namespace isogloss::ui
