#pragma once

#include <nlohmann/json.hpp>

#include <string>

#include "core/base/monitor.h"
#include "core/base/time_remaining.h"

namespace isogloss {

using Json = nlohmann::ordered_json;

/// Results go to standard output; progress and warnings to standard error.
class Console {
 public:
  bool wants_json = false;

  /// Draws a progress bar, and makes the first Ctrl+C stop the job cleanly.
  Monitor monitor();

  /// Prints whichever form was asked for.
  void print(const Json& value, const std::string& text);
  void complain(const std::string& message);

 private:
  void show_progress(const std::string& stage, double fraction);
  void clear_bar();

  TimeRemaining remaining_;
  std::string stage_;
  TimeRemaining::Clock::time_point last_shown_;
  bool is_bar_drawn_ = false;
};

}  // namespace isogloss
