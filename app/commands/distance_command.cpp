#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/commands/frame_options.h"
#include "core/jobs/dialectometry.h"

namespace isogloss {
namespace {

class DistanceCommand : public Command {
 public:
  explicit DistanceCommand(CLI::App& program)
      : Command(program, "distance", "Measure pronunciation distance between recordings of one text") {
    add_project_argument(project_);
    parser()
        .add_option("--to", names_, "The recordings to compare each one with")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->required();
    parser().add_option("--tier", request_.tier, "Hear only the regions of this tier");
    parser()
        .add_option("--texts", request_.texts, "Hear only the regions with these texts")
        ->delimiter(',')
        ->allow_extra_args(false);
    add_frame_options(parser(), request_.frames, "By default the first, or mfcc if that cannot be downloaded");
  }

  void run(Console& console) override {
    const auto [model, recordings] = distances_to(Project::open(project_), names_, request_, console.monitor());
    Json list = Json::array();
    std::string text = fmt::format("{:<24} distance by {}\n", "recording", model);
    for (const auto& [name, distance] : recordings) {
      list.push_back({{"name", name}, {"distance", distance}, {"model", model}});
      text += fmt::format("{:<24} {:.4f}\n", name, distance);
    }
    console.print(list, text);
  }

 private:
  std::string project_;
  std::vector<std::string> names_;
  DistanceRequest request_;
};

const Listed<DistanceCommand> kDistanceCommand;

}  // namespace
}  // namespace isogloss
