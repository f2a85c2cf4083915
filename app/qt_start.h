#pragma once

#include <functional>
#include <string>
#include <vector>

namespace isogloss {

/// Sets what libraries read from the environment. Call it before any thread starts.
void prepare_libraries();

/// Opens the window on a project or on audio files, and returns the exit status when it closes.
int run_window(const std::vector<std::string>& files);

/// Lets a command draw figures without a display.
void with_offscreen_qt(const std::function<void()>& work);

}  // namespace isogloss
