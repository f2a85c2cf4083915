#include <fmt/core.h>

#include <algorithm>

#include "app/commands/commands.h"
#include "core/base/text.h"
#include "core/jobs/annotation_owners.h"
#include "core/jobs/evidence.h"
#include "core/project/corpus_store.h"
#include "core/project/run_store.h"

namespace isogloss {
namespace {

Json evidence_picture_json(const EvidencePicture& picture) {
  Json steps = Json::array();
  for (std::size_t step = 0; step < picture.weights.rows(); ++step)
    steps.push_back(std::vector(picture.weights.row(step).begin(), picture.weights.row(step).end()));
  return {{"start", to_seconds(picture.span.start)},
          {"end", to_seconds(picture.span.end)},
          {"edges_hz", picture.edges_hz},
          {"weights", steps}};
}

/// Each stretch in which one class leads.
std::string evidence_course_text(const Run& run, const Evidence& evidence) {
  std::string text;
  std::optional<std::size_t> leader;
  for (const auto& [time, probabilities] : evidence.course) {
    const std::size_t best = best_class(probabilities);
    if (leader != best)
      text += fmt::format("  from {:7.1f} s  {}\n", leader ? to_seconds(time) : 0.0, run.classes[best]);
    leader = best;
  }
  return text;
}

class EvidenceCommand : public Command {
 public:
  explicit EvidenceCommand(CLI::App& program)
      : Command(program, "evidence", "Show when in a recording a run hears each class") {
    add_project_argument(project_);
    add_run_option(run_);
    CLI::Option* recording = parser().add_option("--recording", recording_, "A recording's name");
    parser().add_option("--file", file_, "An audio file, in place of a recording")->excludes(recording);
    parser().callback([this] {
      if (recording_.empty() && !file_) throw CLI::RequiredError("--recording or --file");
    });
    parser().add_option("--class", class_, "The class to explain; without it, the one that the run chose");
    parser().add_flag("--picture", wants_picture_, "With --json, also weigh each time and frequency, which is slower");
  }

  void run(Console& console) override {
    const Project project = Project::open(project_);
    const Run run = load_run(project, RunId{run_});
    const std::optional<std::size_t> named = named_class(run);
    const Monitor monitor = console.monitor();
    const Subject subject = file_
                                ? file_subject(project, run, *file_, monitor)
                                : recording_subject(project, run, recording_named(load_corpus(project), recording_).id);
    if (!run.evaluation.better_than_chance())
      monitor.warn("This run is not better than chance, so its evidence means little.");
    const Evidence evidence = explain(project, run, subject, monitor);
    const std::size_t predicted = best_class(evidence.overall);
    const std::size_t label = named.value_or(predicted);
    Json json{{"run", run_},
              {"fold", evidence.fold ? Json(run.folds[*evidence.fold].name) : Json()},
              {"classes", run.classes},
              {"predicted", run.classes[predicted]},
              {"probabilities", evidence.overall},
              {"class", run.classes[label]},
              {"window_seconds", to_seconds(evidence.window)}};
    std::string text =
        fmt::format("Taken for {} ({:.0f}%) by {}.\nMost telling of {}:\n", run.classes[predicted],
                    100 * evidence.overall[predicted],
                    evidence.fold ? "fold " + run.folds[*evidence.fold].name + ", which never heard this speaker"
                                  : "the mean of " + count_of(run.folds.size(), "fold"),
                    run.classes[label]);
    for (const TimeSpan span : evidence.telling({label}, 3)) {
      json["telling"].push_back({{"start", to_seconds(span.start)}, {"end", to_seconds(span.end)}});
      text += fmt::format("  {:.1f} to {:.1f} s\n", to_seconds(span.start), to_seconds(span.end));
    }
    for (const auto& [time, probabilities] : evidence.course)
      json["course"].push_back({{"time", to_seconds(time)}, {"probabilities", probabilities}});
    if (wants_picture_ && console.wants_json) {
      json["picture"] =
          evidence_picture_json(picture_evidence(project, run, subject, label, {{}, subject.audio.duration}, monitor));
    }
    console.print(json, text + "The likeliest class:\n" + evidence_course_text(run, evidence));
  }

 private:
  std::optional<std::size_t> named_class(const Run& run) const {
    if (!class_) return std::nullopt;
    auto found = std::ranges::find(run.classes, *class_);
    if (found == run.classes.end()) found = std::ranges::find(run.classes, fold_case(*class_), fold_case);
    if (found != run.classes.end()) return found - run.classes.begin();
    throw Error(fmt::format("Run {} has no class “{}”. It has {}.", run_, *class_, list_in_words(run.classes)));
  }

  std::string project_;
  std::int64_t run_ = 0;
  std::string recording_;
  std::optional<std::string> file_;
  std::optional<std::string> class_;
  bool wants_picture_ = false;
};

const Listed<EvidenceCommand> kEvidenceCommand;

}  // namespace
}  // namespace isogloss
