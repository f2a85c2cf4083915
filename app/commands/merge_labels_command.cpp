#include <fmt/core.h>

#include "app/commands/commands.h"
#include "core/base/text.h"
#include "core/jobs/similar_labels.h"

namespace isogloss {
namespace {

class MergeLabelsCommand : public Command {
 public:
  explicit MergeLabelsCommand(CLI::App& program)
      : Command(program, "merge-labels", "List labels that differ only in case, spacing or a slip, and merge them") {
    add_project_argument(project_);
    parser().add_option("--field", field_, "Look at this field alone");
    parser().add_option("--only", only_, "Look at these spellings alone");
    parser().add_flag("--apply", applies_, "Merge those that are listed");
  }

  void run(Console& console) override {
    Project project = Project::open(project_);
    std::vector<SimilarLabel> similar;
    const Project::Work work = [&](SQLite::Database&) {
      const Corpus corpus = load_corpus(project);
      const auto field = field_.empty() ? std::nullopt : std::optional(corpus.field(field_).id);
      similar = find_similar_labels(corpus);
      std::erase_if(similar, [&](const SimilarLabel& item) {
        return (field && item.field.id != field) ||
               (!only_.empty() && std::ranges::find(only_, item.from, tidy_text) == only_.end());
      });
      if (!applies_) return;
      save_labels(project, merge_labels(corpus, similar));
      ClassNames::load(project, similar).renamed(similar).save(project);
    };
    applies_ ? project.write(work) : project.read(work);

    Json list = Json::array();
    std::string text;
    for (const auto& [field, from, to, from_count, to_count] : similar) {
      list.push_back(
          {{"field", field.name}, {"from", from}, {"to", to}, {"recordings", from_count}, {"merged", applies_}});
      text += fmt::format("{}: “{}” ({}) → “{}” ({})\n", field.name, from, from_count, to, to_count);
    }
    const std::string ending = applies_ ? "These were merged.\n" : "Add --apply to merge them.\n";
    console.print(list, similar.empty() ? "No labels look alike.\n" : text + ending);
  }

 private:
  std::string project_;
  std::string field_;
  std::vector<std::string> only_;
  bool applies_ = false;
};

const Listed<MergeLabelsCommand> kMergeLabelsCommand;

}  // namespace
}  // namespace isogloss
