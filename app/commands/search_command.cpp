#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/commands/frame_options.h"
#include "core/base/text.h"
#include "core/jobs/annotation_owners.h"
#include "core/jobs/word_search.h"
#include "core/project/corpus_store.h"

namespace isogloss {
namespace {

class SearchCommand : public Command {
 public:
  explicit SearchCommand(CLI::App& program)
      : Command(program, "search", "Find a word of one recording in all the others, by its sound") {
    add_project_argument(project_);
    parser().add_option("--recording", recording_, "The recording that has the word")->required();
    CLI::App* place = parser().add_option_group("Where the word is")->require_option();
    const CLI::Range within_a_recording(0.0, 1e7);
    CLI::Option* start = place->add_option("--start", start_, "In seconds")->check(within_a_recording);
    start->needs(place->add_option("--end", end_, "In seconds")->check(within_a_recording)->needs(start));
    place->add_option("--word", word_, "The recording's first interval with this text")->excludes(start);
    parser()
        .add_option("--per-recording", request_.per_recording, "How many hits to take from each")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
    parser().add_option("--least-likeness", least_, "Drop the hits below this")->check(CLI::Range(-1.0, 1.0));
    CLI::Option* write = parser().add_option("--write", text_, "Write the hits to a tier, with this text");
    parser().add_option("--tier", tier_, "The tier to write to")->needs(write)->capture_default_str();
    add_frame_options(parser(), request_.frames, kAboutWordModel);
  }

  void run(Console& console) override {
    Project project = Project::open(project_);
    const Corpus corpus = load_corpus(project);
    request_.recording = recording_named(corpus, recording_).id;
    request_.span = word_.empty() ? TimeSpan{from_seconds(start_), from_seconds(end_)} : span_of_word(project);
    WordHits found = search_word(project, request_, console.monitor());
    std::erase_if(found.hits, [&](const WordHit& hit) { return hit.likeness < least_; });
    if (text_) store_hits(project, found, tier_, *text_, console.monitor());

    Json hits = Json::array();
    std::string text = fmt::format("{:<24} {:>8} {:>8}  likeness by {}\n", "recording", "start", "end", found.model);
    for (const auto& [id, span, likeness] : std::span(found.hits).subspan(1)) {
      const Recording* recording = corpus.find(id);
      if (recording == nullptr) continue;
      const double start = to_seconds(span.start);
      const double end = to_seconds(span.end);
      hits.push_back({{"name", recording->name}, {"start", start}, {"end", end}, {"likeness", likeness}});
      text += fmt::format("{:<24} {:8.3f} {:8.3f}  {:.2f}\n", recording->name, start, end, likeness);
    }
    console.print({{"model", found.model}, {"hits", hits}}, text);
  }

 private:
  TimeSpan span_of_word(const Project& project) const {
    for (const Tier& tier : load_tiers(project, request_.recording)) {
      for (const Annotation& item : tier.annotations) {
        if (!item.span.empty() && fold_case(item.text) == fold_case(word_)) return item.span;
      }
    }
    throw Error(
        fmt::format("{} has no interval “{}”. Align its text first, or give --start and --end.", recording_, word_));
  }

  std::string project_;
  std::string recording_;
  double start_ = 0;
  double end_ = 0;
  std::string word_;
  float least_ = -1;
  std::optional<std::string> text_;
  std::string tier_{kFoundTier};
  SearchRequest request_;
};

const Listed<SearchCommand> kSearchCommand;

}  // namespace
}  // namespace isogloss
