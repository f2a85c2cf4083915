#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/commands/output.h"
#include "core/jobs/staleness.h"
#include "core/project/corpus_store.h"
#include "core/project/run_store.h"

namespace isogloss {
namespace {

class RunsCommand : public Command {
 public:
  explicit RunsCommand(CLI::App& program) : Command(program, "runs", "List the project's runs") {
    add_project_argument(project_);
  }

  void run(Console& console) override {
    const Project project = Project::open(project_);
    const Corpus corpus = load_corpus(project);
    const std::vector<Tier> tiers = load_tiers(project);
    Json list = Json::array();
    std::string text;
    for (const Run& run : load_runs(project)) {
      const bool stale = is_stale(corpus, tiers, run);

      list.push_back(run_json(project, run, stale));
      text += fmt::format("{:>4}  {:<14} {:<20} {}{}{}{}\n", number(run.id), run.request.model, run.request.label,
                          headline_scores(run), run.synthetic ? "  synthetic" : "",
                          run.exploratory ? "  exploratory" : "", stale ? "  stale" : "");
    }
    console.print(list, text.empty() ? "There are no runs yet.\n" : text);
  }

 private:
  std::string project_;
};

const Listed<RunsCommand> kRunsCommand;

}  // namespace
}  // namespace isogloss
