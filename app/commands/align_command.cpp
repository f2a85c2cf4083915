#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/commands/frame_options.h"
#include "core/base/text.h"
#include "core/jobs/alignment.h"

namespace isogloss {
namespace {

class AlignCommand : public Command {
 public:
  explicit AlignCommand(CLI::App& program)
      : Command(program, "align", "Time the words and phones of a known text in each recording") {
    add_project_argument(project_);
    CLI::App* text = parser().add_option_group("What was read")->require_option(1);
    CLI::Option* file = text->add_option("--passage", file_, "A text file");
    text->add_option("--text", request_.passage, "The passage itself");
    text->add_option("--text-field", request_.text_field, "The field that holds each recording's own text");
    parser().add_option("--encoding", encoding_, "Of the text file")->needs(file)->capture_default_str();
    parser()
        .add_option("--language", request_.language, "eSpeak NG's code, such as en-gb or de")
        ->capture_default_str();
    parser().add_option("--word-tier", request_.word_tier, "The tier for the words")->capture_default_str();
    parser().add_option("--phone-tier", request_.phone_tier, "The tier for the phones")->capture_default_str();
    parser().add_flag("--keep-doubtful", request_.keeps_doubtful, "Also align those that seem to say something else");
    add_frame_options(parser(), request_.frames, "By default the first", aligning_models());
  }

  void run(Console& console) override {
    Project project = Project::open(project_);
    if (!file_.empty()) request_.passage = read_passage(file_, encoding_);
    const Alignment alignment = align_passage(project, request_, console.monitor());
    Json list = Json::array();
    std::string text;
    for (const AlignedRecording& item : alignment.recordings) {
      const std::vector<std::string> skipped = item.skipped_words();
      list.push_back({{"name", item.name},
                      {"aligned", item.is_stored},
                      {"doubtful", item.is_doubtful},
                      {"likeness", item.text.likeness},
                      {"words", item.text.words.size()},
                      {"skipped", skipped}});
      if (item.is_stored && !skipped.empty())
        text += fmt::format("{:<24} skipped {}\n", item.name, list_in_words(skipped));
    }
    console.print({{"model", alignment.model}, {"recordings", list}}, text + alignment.summary() + "\n");
  }

 private:
  std::string project_;
  std::string file_;
  std::string encoding_ = "UTF-8";
  AlignRequest request_;
};

const Listed<AlignCommand> kAlignCommand;

}  // namespace
}  // namespace isogloss
