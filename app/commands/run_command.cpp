#include "app/commands/commands.h"
#include "app/commands/output.h"
#include "core/jobs/sweep.h"

namespace isogloss {
namespace {

class RunCommand : public Command {
 public:
  explicit RunCommand(CLI::App& program)
      : Command(program, "run", "Carry out a saved request or sweep, skipping what is done") {
    add_project_argument(project_);
    parser().add_option("FILE", file_, "From --save-request, or from the window")->required();
    parser().add_option("--device", device_, "In place of the file's")->check(CLI::IsMember({"auto", "cpu", "cuda"}));
  }

  void run(Console& console) override {
    Project project = Project::open(project_);
    Experiment experiment = read_experiment(file_);
    if (!device_.empty()) experiment.request.device = device_;
    run_experiment(project, experiment, console.monitor());
    print_trials(console, project, list_trials(project, experiment));
  }

 private:
  std::string project_;
  std::string file_;
  std::string device_;
};

const Listed<RunCommand> kRunCommand;

}  // namespace
}  // namespace isogloss
