#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "core/base/error.h"

namespace isogloss {

/// How a job tells its caller about progress, and learns that it should stop. Listeners are called one at a time.
struct Monitor {
  std::stop_token stop;
  std::function<void(const std::string& stage, double fraction)> on_progress;
  std::function<void(const std::string& message)> on_warning;

  void check() const {
    if (stop.stop_requested()) throw Cancelled();
  }
  void report(const std::string& stage, double fraction) const {
    check();
    if (on_progress) on_progress(stage, fraction);
  }
  void warn(const std::string& message) const {
    if (on_warning) on_warning(message);
  }
};

}  // namespace isogloss
