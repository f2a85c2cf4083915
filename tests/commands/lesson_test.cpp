#include <nlohmann/json.hpp>

#include "tests/commands/shell.h"
#include "tests/support/sandbox.h"
#include "tests/support/signals.h"

namespace isogloss::test {
namespace {

using Lesson = Sandbox;

TEST_F(Lesson, TheCommandMarksTheLeakyScoreAndStoresNoRun) {
  make_glide_project(at(""), {.speakers_per_class = 3, .seconds = 2});
  const auto lesson = nlohmann::json::parse(
      run_shell(at(""), "isogloss lesson study.isogloss --label tune --json").output.toStdString());
  EXPECT_EQ(lesson["chunks"], 12);
  EXPECT_EQ(lesson["true_labels"]["at_random"]["leaky"], true);
  EXPECT_EQ(lesson["true_labels"]["by_speaker"]["speakers"], 6);
  EXPECT_TRUE(run_shell(at(""), "isogloss lesson study.isogloss --label tune").output.contains("LEAKY"));
  EXPECT_EQ(run_shell(at(""), "isogloss runs study.isogloss --json").output.trimmed(), "[]");
}

}  // namespace
}  // namespace isogloss::test
