#include "app/console.h"

#include <fmt/core.h>
#include <uv.h>

#include <algorithm>
#include <csignal>
#include <cstdio>

namespace isogloss {
namespace {

std::stop_source& interruption() {
  static std::stop_source source;
  return source;
}

void interrupt(int signal) {
  interruption().request_stop();  // Nothing registers a callback, so this only sets a flag.
  std::signal(signal, SIG_DFL);
}

}  // namespace

Monitor Console::monitor() {
  Monitor monitor{.stop = interruption().get_token(),
                  .on_progress = [this](const std::string& stage, double fraction) { show_progress(stage, fraction); },
                  .on_warning = [this](const std::string& message) { complain("Warning: " + message); }};
  std::signal(SIGINT, interrupt);
  std::signal(SIGTERM, interrupt);
  return monitor;
}

void Console::show_progress(const std::string& stage, double fraction) {
  using namespace std::chrono_literals;
  static const bool is_terminal = uv_guess_handle(fileno(stderr)) == UV_TTY;
  const auto now = TimeRemaining::Clock::now();
  const auto seconds_left = remaining_.update(stage, fraction, now);
  // A log file gets a line now and then, not a moving bar.
  if (stage == stage_ && now - last_shown_ < (is_terminal ? 100ms : 10s)) return;
  stage_ = stage;
  last_shown_ = now;
  constexpr int kWidth = 24;
  const auto filled = static_cast<std::size_t>(std::clamp(fraction, 0.0, 1.0) * kWidth);
  clear_bar();
  fmt::print(stderr, "{} [{:<{}}] {:3.0f}%{}{}", stage, std::string(filled, '#'), kWidth, 100 * fraction,
             seconds_left ? ", about " + describe_duration(*seconds_left) + " left" : "", is_terminal ? "" : "\n");
  is_bar_drawn_ = is_terminal;
}

void Console::clear_bar() {
  if (std::exchange(is_bar_drawn_, false)) fmt::print(stderr, "\r\033[K");
}

void Console::print(const Json& value, const std::string& text) {
  clear_bar();
  fmt::print("{}", wants_json ? value.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n" : text);
}

void Console::complain(const std::string& message) {
  clear_bar();
  fmt::print(stderr, "{}\n", message);
}

}  // namespace isogloss
