#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/commands/frame_options.h"
#include "app/qt_start.h"
#include "core/jobs/alignment.h"
#include "core/jobs/word_ranking.h"
#include "core/project/corpus_store.h"
#include "ui/pages/words/vowel_plot.h"

namespace isogloss {
namespace {

void add_talker_options(CLI::App& parser, TalkerChoice& choice, const std::string& about_classes) {
  parser.add_option("--label", choice.label, "The field that holds the classes")->required();
  parser.add_option("--classes", choice.classes, about_classes)->delimiter(',')->allow_extra_args(false);
  parser.add_option("--tier", choice.tier, "The tier whose intervals are compared")->capture_default_str();
}

class RankWordsCommand : public Command {
 public:
  explicit RankWordsCommand(CLI::App& program)
      : Command(program, "rank-words", "Rank a tier's words by how well each tells two classes apart") {
    add_project_argument(project_);
    add_talker_options(parser(), request_.talkers, "Two classes; by default those with most speakers");
    parser().add_option("--seed", request_.seed, "For the shuffles that show what chance gives")->capture_default_str();
    parser().add_option("--out", file_, "Also write a CSV file");
    add_frame_options(parser(), request_.frames, kAboutWordModel);
  }

  void run(Console& console) override {
    const WordRanking ranking = rank_words(Project::open(project_), request_, console.monitor());
    if (!file_.empty()) write_file(file_, to_csv(ranking.numbers()));
    Json words = Json::array();
    std::string text = fmt::format("{:<16} {:>10} {:>7}  speakers\n", "text", "separation", "p");
    for (const RankedWord& word : ranking.words) {
      words.push_back({{"text", word.text},
                       {"separation", word.separation.area},
                       {"p_value", word.separation.p_value},
                       {"better_than_chance", word.is_beyond_chance()},
                       {"speakers", word.speakers}});
      text += fmt::format("{:<16} {:10.2f} {:7.3f}  {} and {}\n", word.text, word.separation.area,
                          word.separation.p_value, word.speakers[0], word.speakers[1]);
    }
    console.print({{"model", ranking.model}, {"classes", ranking.classes}, {"words", words}},
                  text + ranking.verdict() + "\n");
  }

 private:
  std::string project_;
  std::string file_;
  RankingRequest request_{.talkers = {.tier = std::string(kWordTier)}};
};

class VowelsCommand : public Command {
 public:
  explicit VowelsCommand(CLI::App& program)
      : Command(program, "vowels", "Give each class's vowels by F1 and F2, normalised by speaker") {
    add_project_argument(project_);
    add_talker_options(parser(), request_.talkers, "Only these classes");
    parser().add_option("--texts", request_.texts, "Only these vowels")->delimiter(',')->allow_extra_args(false);
    parser().add_option("--out", file_, "Also write the plot or its numbers: a PDF, SVG, PNG or CSV file");
  }

  void run(Console& console) override {
    if (!file_.empty()) ui::figure_format(file_);
    const Project project = Project::open(project_);
    const VowelSpace space = measure_vowels(project, request_, console.monitor());
    if (!file_.empty()) {
      with_offscreen_qt([&] {
        ui::VowelPlot plot;
        plot.setProperty(ui::kSyntheticProperty,
                         std::ranges::any_of(load_corpus(project).recordings, &Recording::synthetic));
        plot.show_vowels(space);
        plot.export_to(file_);
      });
    }
    Json list = Json::array();
    std::string text = fmt::format("{:<6} {:<20} speakers  F1 Hz  F2 Hz  normalised\n", "vowel", "class");
    for (const auto& [vowel, group, speakers, tokens, hz, normalised, error] : space.vowels) {
      list.push_back({{"vowel", vowel},
                      {"class", space.classes[group]},
                      {"speakers", speakers},
                      {"tokens", tokens},
                      {"f1_hz", hz.f1},
                      {"f2_hz", hz.f2},
                      {"f1_normalised", normalised.f1},
                      {"f2_normalised", normalised.f2},
                      {"f1_standard_error", speakers > 1 ? Json(error.f1) : Json()},
                      {"f2_standard_error", speakers > 1 ? Json(error.f2) : Json()}});
      text += fmt::format("{:<6} {:<20} {:8} {:6.0f} {:6.0f} {:5.2f} {:5.2f}\n", vowel, space.classes[group], speakers,
                          hz.f1, hz.f2, normalised.f1, normalised.f2);
    }
    console.print(list, text);
  }

 private:
  std::string project_;
  std::string file_;
  VowelRequest request_{.talkers = {.tier = std::string(kPhoneTier)}};
};

const Listed<RankWordsCommand> kRankWordsCommand;
const Listed<VowelsCommand> kVowelsCommand;

}  // namespace
}  // namespace isogloss
