#pragma once

#include <span>

#include "core/project/run.h"

namespace isogloss {

/// A paragraph for a paper's methods section, from what the run stored.
std::string methods_paragraph(const Run& run, std::span<const RunRecording> recordings);

}  // namespace isogloss
