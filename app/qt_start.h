#pragma once

#include <functional>
#include <string>
#include <vector>

namespace isogloss {

/// Points eSpeak NG at the voices in the installation, if it is one that brings its own.
void use_bundled_voices();

/// Opens the window on a project or on audio files, and returns the exit status when it closes.
int run_window(const std::vector<std::string>& files);

/// Lets a command draw figures without a display.
void with_offscreen_qt(const std::function<void()>& work);

}  // namespace isogloss
