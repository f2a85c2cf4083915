#pragma once

// What more than one command prints.

#include "app/console.h"
#include "core/jobs/audio_files.h"
#include "core/project/project.h"
#include "core/project/run.h"

namespace isogloss {

Json skipped_json(std::span<const SkippedFile> skipped);
Json run_json(const Project& project, const Run& run, bool stale);
std::string run_text(const Run& run);

}  // namespace isogloss
