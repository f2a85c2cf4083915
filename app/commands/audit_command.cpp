#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/commands/output.h"
#include "core/jobs/audit.h"

namespace isogloss {
namespace {

class AuditCommand : public Command {
 public:
  explicit AuditCommand(CLI::App& program)
      : Command(program, "audit", "Check whether a run's score could come from the room, a source or a duplicate") {
    add_project_argument(project_);
    add_run_option(run_);
    CLI::Option* source =
        parser().add_option("--source", request_.sources, "Fields whose values are held out in turn")->delimiter(',');
    parser()
        .add_flag("!--no-training", request_.retrains, "Hold no source out, which takes a training or two")
        ->excludes(source);
  }

  void run(Console& console) override {
    Project project = Project::open(project_);
    request_.run = RunId{run_};
    const Run run = audit_run(project, request_, console.monitor());
    std::string text = fmt::format("Run {}: {} on {}, with a balanced accuracy of {:.2f}\n", run_, run.request.model,
                                   run.request.label, run.evaluation.scores.balanced_accuracy);
    for (const Finding& finding : run.findings) text += finding_text(finding);
    const std::string warning = audit_warning(run);
    console.print({{"run", run_}, {"suspicious", !warning.empty()}, {"checks", findings_json(run)}},
                  text + "\n" + (warning.empty() ? "Nothing is suspicious." : warning) + "\n");
  }

 private:
  std::string project_;
  std::int64_t run_ = 0;
  AuditRequest request_;
};

const Listed<AuditCommand> kAuditCommand;

}  // namespace
}  // namespace isogloss
