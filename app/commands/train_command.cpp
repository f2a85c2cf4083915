#include "app/commands/commands.h"
#include "app/commands/output.h"
#include "core/jobs/train.h"
#include "core/models/catalogue.h"

namespace isogloss {
namespace {

class TrainCommand : public Command {
 public:
  explicit TrainCommand(CLI::App& program)
      : Command(program, "train", "Train a model and test it on held-out speakers") {
    add_project_argument(project_);
    std::vector<std::string> models;
    for (const ModelSpec& model : all_models()) models.emplace_back(model.name);
    parser().add_option("--label", request_.label, "The field to learn")->required();
    parser().add_option("--model", request_.model)->check(CLI::IsMember(models))->capture_default_str();
    add_cohort_options();
    add_split_options();
    add_learning_options();
  }

  void run(Console& console) override {
    request_.regions_only = request_.regions_only || !request_.region_texts.empty();
    if (suggestions_ != "train")
      request_.suggestions = suggestions_ == "trust" ? SuggestionUse::Trust : SuggestionUse::Ignore;
    Project project = Project::open(project_);
    const Run run = train(project, request_, console.monitor());
    console.print(run_json(project, run, false), run_text(run));
  }

 private:
  void add_count(const std::string& name, auto& value, const std::string& description) {
    parser().add_option(name, value, description)->check(CLI::Range(1, 1'000'000).description("N"));
  }

  void add_cohort_options() {
    parser()
        .add_option("--classes", request_.classes, "Use only these classes")
        ->delimiter(',')
        ->allow_extra_args(false);
    add_count("--top", request_.top, "Use only the N largest classes");
    add_count("--per-class", request_.per_class, "Use at most N recordings of each class, before the split");
    parser().add_flag("--regions", request_.regions_only, "Use only the labelled regions of each recording");
    parser()
        .add_option("--region-texts", request_.region_texts, "Use only the regions with these texts")
        ->delimiter(',')
        ->allow_extra_args(false);
    parser()
        .add_option("--suggestions", suggestions_,
                    "Accepted suggestions: train on them, ignore them, or trust them as test truth")
        ->check(CLI::IsMember({"train", "ignore", "trust"}))
        ->capture_default_str();
  }

  void add_split_options() {
    add_count("--folds", request_.folds, "Folds by speaker (5); 1 is a single 80/10/10 split");
    parser().add_option("--fold-field", request_.fold_field, "Take the folds from this field");
    add_count("--train-per-class", request_.train_per_class,
              "Undersample each class to N recordings, in training only");
  }

  void add_learning_options() {
    add_count("--epochs", request_.epochs, "The most passes over the training audio");
    parser().add_flag("--thorough", request_.thorough, "Train tdnn three times as long");
    add_count("--batch-size", request_.batch_size, "Chunks in a training step");
    parser().add_option("--learning-rate", request_.learning_rate)->check(CLI::PositiveNumber);
    parser()
        .add_option("--seed", request_.seed, "The same seed gives the same result on one computer")
        ->capture_default_str();
    parser().add_option("--device", request_.device)->check(CLI::IsMember({"cpu", "cuda"}))->capture_default_str();
    parser().add_option("--encoder-folder", request_.encoder_folder,
                        "Read a pretrained model from here, not from the hub");
  }

  std::string project_;
  std::string suggestions_ = "train";
  TrainRequest request_;
};

}  // namespace

std::unique_ptr<Command> make_train_command(CLI::App& program) { return std::make_unique<TrainCommand>(program); }

}  // namespace isogloss
