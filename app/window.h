#pragma once

#include <string>
#include <vector>

namespace isogloss {

/// Opens the window on a project or on audio files, and returns the exit status when it closes.
int run_window(char* program_name, const std::vector<std::string>& files);

}  // namespace isogloss
