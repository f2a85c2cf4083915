#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/commands/output.h"
#include "core/jobs/leak_lesson.h"

namespace isogloss {
namespace {

class LessonCommand : public Command {
 public:
  explicit LessonCommand(CLI::App& program)
      : Command(program, "lesson", "Score one model with chunks split at random, which leaks, and then by speaker") {
    add_project_argument(project_);
    parser().add_option("--label", label_, "The field to learn")->required();
    parser().add_option("--seed", seed_, "Decides the recordings, the splits and the shuffling");
  }

  void run(Console& console) override {
    const LeakLesson lesson = teach_leak(Project::open(project_), label_, seed_, console.monitor());
    const auto json_of = [&](const TwoScores& scores) {
      return Json{{"at_random", {{"leaky", true}, {"leaky_balanced_accuracy", scores.at_random.balanced_accuracy}}},
                  {"by_speaker", evaluation_json(scores.by_speaker, lesson.classes)}};
    };
    const auto line_of = [](const char* title, const TwoScores& scores) {
      const Evaluation& sound = scores.by_speaker;
      return fmt::format("{:<18}{:<26.2f}{:.2f} ({:.2f} to {:.2f})\n", title, scores.at_random.balanced_accuracy,
                         sound.scores.balanced_accuracy, sound.low.balanced_accuracy, sound.high.balanced_accuracy);
    };
    console.print(
        {{"chunks", lesson.chunks},
         {"chance", lesson.chance()},
         {"own_speaker_share", lesson.own_speaker_share},
         {"synthetic", lesson.synthetic},
         {"true_labels", json_of(lesson.true_labels)},
         {"shuffled_labels", json_of(lesson.shuffled_labels)}},
        fmt::format("Balanced accuracy on {} one-second chunks by {} {}speakers. Guessing gets {:.2f}.\n\n"
                    "{:<18}{:<26}split by speaker\n{}{}\n"
                    "Split at random, {:.0f}% of the chunks were matched with their own speaker, so that score is no "
                    "result. Nothing was stored.\n",
                    lesson.chunks, lesson.true_labels.by_speaker.speakers, lesson.synthetic ? "synthetic " : "",
                    lesson.chance(), "", "split at random (LEAKY)", line_of("true labels", lesson.true_labels),
                    line_of("shuffled labels", lesson.shuffled_labels), 100 * lesson.own_speaker_share));
  }

 private:
  std::string project_;
  std::string label_;
  std::uint32_t seed_ = 1;
};

const Listed<LessonCommand> kLessonCommand;

}  // namespace
}  // namespace isogloss
