#pragma once

// What more than one command prints.

#include "app/console.h"
#include "core/jobs/audio_files.h"
#include "core/jobs/sweep.h"

namespace isogloss {

Json skipped_json(std::span<const SkippedFile> skipped);
Json run_json(const Project& project, const Run& run, bool stale);
std::string run_text(const Run& run);
Json findings_json(const Run& run);
std::string finding_text(const Finding& finding);

Json evaluation_json(const Evaluation& result, const std::vector<std::string>& classes);
std::string evaluation_text(const Evaluation& result, const std::vector<std::string>& classes);
/// Macro F1 and accuracy with their intervals, on one line.
std::string headline_scores(const Evaluation& result);
/// The same, and a word if a check is suspicious.
std::string headline_scores(const Run& run);

void print_trials(Console& console, const Project& project, std::span<const Trial> trials);
void save_request(Console& console, const Experiment& experiment, const Path& file);

}  // namespace isogloss
