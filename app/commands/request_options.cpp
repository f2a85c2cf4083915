#include "app/commands/request_options.h"

#include "core/models/catalogue.h"
#include "core/models/presets.h"

namespace isogloss {
namespace {

void add_count(CLI::App& parser, const std::string& name, auto& value, const std::string& description) {
  parser.add_option(name, value, description)->check(CLI::Range(1, 1'000'000).description("N"));
}

void add_list(CLI::App& parser, const std::string& name, auto& values, const std::string& description) {
  parser.add_option(name, values, description)->delimiter(',')->allow_extra_args(false);
}

/// `words` are in the order of the enumeration.
template <class Enum>
void add_choice(CLI::App& parser, const std::string& name, Enum& value, const std::vector<std::string>& words,
                const std::string& description) {
  const auto choose = [&value, words](const std::string& word) {
    value = static_cast<Enum>(std::ranges::find(words, word) - words.begin());
  };
  parser.add_option_function<std::string>(name, choose, description)->check(CLI::IsMember(words));
}

template <class Item>
CLI::IsMember names_of(std::span<const Item> items) {
  std::vector<std::string> names(items.size());
  std::ranges::transform(items, names.begin(), &Item::name);
  return CLI::IsMember(names);
}

void add_class_options(CLI::App& parser, TrainRequest& request) {
  parser.option_defaults()->group("Classes");
  add_list(parser, "--classes", request.classes, "Use only these classes");
  add_count(parser, "--top", request.top, "Use only the N largest classes");
  parser.add_flag("--label-is-tier", request.label_is_tier,
                  "--label names a tier, whose intervals' texts are the classes");
  parser.add_option("--sub-label", request.sub_label, "A field that divides the label's classes further");
  parser.add_flag("--parents-only", request.parents_only, "Take “South > Inland” as “South”");
  add_list(parser, "--split", request.split, "Keep the children of these parents only");
  const auto merge = [&request](const std::vector<std::string>& groups) {
    for (const std::string& group : groups) request.merge.push_back(CLI::detail::split(group, ','));
  };
  parser.add_option_function<std::vector<std::string>>("--merge", merge, "Make these classes one; may be repeated")
      ->allow_extra_args(false);
  add_list(parser, "--bands", request.bands, "Cut a numeric label at these values");
  add_list(parser, "--also", request.also, "Learn these fields at the same time");
}

void add_material_options(CLI::App& parser, TrainRequest& request) {
  parser.option_defaults()->group("Material");
  add_count(parser, "--per-class", request.per_class, "Use at most N recordings of each class, before the split");
  add_choice(parser, "--suggestions", request.suggestions, {"train", "ignore", "trust"},
             "Accepted suggestions: train on them, ignore them, or also test on them");
  parser.add_flag("--background-filter,!--no-background-filter", request.background_filter,
                  "Set aside accompanied recordings");
  parser.add_option("--tier", request.tier, "Hear only the intervals of this tier");
  add_list(parser, "--texts", request.texts, "Hear only the intervals with these texts");
  parser.add_flag("--remove-silence", request.remove_silence, "Hear only what the voice detector passes");
  add_choice(parser, "--noise-search", request.noise_search, {"long", "short"},
             "The papers' detector's memory: 8 s keeps held notes; 1.5 s is as published");
  parser.add_option("--noise-db", request.noise_db,
                    "Also train on copies with Gaussian noise this many dB below the sound");
}

void add_learning_options(CLI::App& parser, TrainRequest& request) {
  parser.option_defaults()->group("Splitting and learning");
  add_count(parser, "--folds", request.folds, "Folds by speaker (5); 1 tests a tenth of the speakers");
  parser.add_option("--fold-field", request.fold_field, "Take the folds from this field");
  parser.add_flag("--balance,!--no-balance", request.balance, "Make up for unequal classes in training (on)");
  add_count(parser, "--train-per-class", request.train_per_class,
            "Undersample each class to N recordings, in training only");
  add_count(parser, "--segment-frames", request.segment_frames,
            "The length of a network's chunks (the DARE paper's COL_SIZE)");
  add_count(parser, "--epochs", request.epochs, "The most passes over the training audio");
  parser.add_flag("--thorough", request.thorough, "Train tdnn twice as long, with stronger augmentation");
  add_choice(parser, "--stopping", request.stopping, {"validation-loss", "training-accuracy"},
             "What early stopping watches");
  add_count(parser, "--patience", request.patience, "Epochs without a new best before stopping");
  add_count(parser, "--batch-size", request.batch_size, "Chunks in a training step");
  parser.add_option("--learning-rate", request.learning_rate)->check(CLI::PositiveNumber);
  parser.add_option("--seed", request.seed, "The same seed gives the same result on one computer")
      ->capture_default_str();
  parser.add_option("--device", request.device)->check(CLI::IsMember({"auto", "cpu", "cuda"}))->capture_default_str();
  parser.add_option("--encoder-folder", request.encoder_folder, "Read a pretrained model from here, not from the hub");
}

}  // namespace

void add_request_options(CLI::App& parser, TrainRequest& request) {
  // Options take effect in the order in which they are added here.
  const auto apply_preset = [&request](const std::string& name) {
    request = std::ranges::find(all_presets(), name, &Preset::name)->request;
  };
  parser.add_option_function<std::string>("--preset", apply_preset, "Start from a paper's settings")
      ->check(names_of(all_presets()));
  parser.add_option("--label", request.label, "The field to learn");
  parser.add_option("--model", request.model)->check(names_of(all_models()))->capture_default_str();
  add_class_options(parser, request);
  add_material_options(parser, request);
  add_learning_options(parser, request);
  parser.option_defaults()->group("Options");
}

}  // namespace isogloss
