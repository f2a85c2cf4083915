#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/commands/output.h"
#include "core/formats/annotations/format_parts.h"
#include "core/jobs/annotation_owners.h"
#include "core/jobs/export_annotations.h"
#include "core/jobs/label_files.h"
#include "core/project/corpus_store.h"
#include "core/project/tier_store.h"

namespace isogloss {
namespace {

/// Works on one recording, or on the whole corpus.
class AnnotationsAction : public Command {
 public:
  void run(Console& console) final {
    Project project = Project::open(project_);
    const Corpus corpus = load_corpus(project);
    act(console, project, corpus, recording_ ? &recording_named(corpus, *recording_) : nullptr);
  }

 protected:
  AnnotationsAction(CLI::App& group, const std::string& name, const std::string& description)
      : Command(group, name, description) {
    add_project_argument(project_);
    parser().add_option("--recording", recording_, "The recording's name; without it, the whole corpus");
  }

  /// `recording` is null for the whole corpus.
  virtual void act(Console& console, Project& project, const Corpus& corpus, const Recording* recording) = 0;

 private:
  std::string project_;
  std::optional<std::string> recording_;
};

class ImportAnnotations : public AnnotationsAction {
 public:
  explicit ImportAnnotations(CLI::App& group)
      : AnnotationsAction(group, "import", "Add the tiers of TextGrid, ELAN, Audacity or CSV files") {
    parser().add_option("FILE", files_, "Files; for the whole corpus also folders, matched by name")->required();
    parser().add_option("--encoding", encoding_, "Of files that are not as their format's programs write them");
  }

 private:
  void act(Console& console, Project& project, const Corpus& /*corpus*/, const Recording* recording) override {
    const Monitor monitor = console.monitor();
    const std::vector<Path> paths(files_.begin(), files_.end());
    FoundTiers found;
    if (recording == nullptr) {
      found = read_annotation_files(project, paths, monitor, encoding_);
    } else {
      for (const Path& file : paths)
        std::ranges::move(read_annotation_file(file, *recording, monitor, encoding_), std::back_inserter(found.tiers));
    }
    const std::vector<std::string> omissions = describe_omissions(found);
    for (const std::string& sentence : omissions) monitor.warn(sentence);
    if (found.tiers.empty() && found.already_there == 0 && !omissions.empty())
      throw Error("No annotations were added.");
    add_tiers(project, found.tiers);
    console.print({{"tiers", found.tiers.size()},
                   {"annotations", count_annotations(found.tiers)},
                   {"already_there", found.already_there},
                   {"skipped", skipped_json(found.faulty)},
                   {"unmatched", found.unmatched}},
                  summarise(found) + "\n");
  }

  std::vector<std::string> files_;
  std::string encoding_;
};

class ListAnnotations : public AnnotationsAction {
 public:
  explicit ListAnnotations(CLI::App& group)
      : AnnotationsAction(group, "list", "List the labelled intervals and points") {}

 private:
  void act(Console& console, Project& project, const Corpus& corpus, const Recording* recording) override {
    Json list = Json::array();
    std::string lines;
    for (const Tier& tier : load_tiers(project, recording == nullptr ? std::nullopt : std::optional(recording->id))) {
      const Recording* owner = corpus.find(tier.recording);
      for (const Annotation& item : tier.annotations) {
        if (owner == nullptr || item.text.empty()) continue;
        const double start = plain_seconds(item.span.start);
        const double end = plain_seconds(item.span.end);
        Json entry{{"tier", tier.name}, {"start", start}, {"end", end}, {"text", item.text}};
        if (recording == nullptr) {
          entry["recording"] = owner->name;
          lines += fmt::format("{:<24} ", owner->name);
        }
        lines += fmt::format("{:<16} {:10.3f} {:10.3f}  {}\n", tier.name, start, end, item.text);
        list.push_back(std::move(entry));
      }
    }
    console.print(list, lines);
  }
};

class ExportAnnotations : public AnnotationsAction {
 public:
  explicit ExportAnnotations(CLI::App& group)
      : AnnotationsAction(group, "export", "Write tiers for Praat, ELAN, Audacity or a spreadsheet") {
    std::vector<std::string> formats(annotation_formats().size());
    std::ranges::transform(annotation_formats(), formats.begin(), &AnnotationFormat::name);
    parser()
        .add_option("--out", out_,
                    "A .TextGrid, .eaf, .txt or .csv file; for the whole corpus, a folder or a .csv file")
        ->required();
    parser().add_option("--format", request_.format, "By the extension if not given")->check(CLI::IsMember(formats));
    parser().add_option("--encoding", request_.encoding, "For TextGrids: UTF-8, UTF-16, ISO-8859-1 or ASCII");
    parser().add_option("--tier", request_.tiers, "Only tiers of this name; may be repeated")->allow_extra_args(false);
    parser()
        .add_option("--field", request_.fields, "Also this field's label, as a tier; may be repeated")
        ->allow_extra_args(false);
  }

 private:
  void act(Console& console, Project& project, const Corpus& /*corpus*/, const Recording* recording) override {
    request_.out = out_;
    if (recording != nullptr) request_.recording = recording->id;
    const ExportedAnnotations exported = export_annotations(project, request_, console.monitor());
    console.print({{"files", exported.files}, {"tiers", exported.tiers}, {"annotations", exported.annotations}},
                  summarise(exported) + "\n");
  }

  std::string out_;
  AnnotationExport request_;
};

class AnnotationsCommand : public Command {
 public:
  explicit AnnotationsCommand(CLI::App& program)
      : Command(program, "annotations", "Import, list or export tiers of intervals and points") {
    parser().require_subcommand(1);
  }

  void run(Console& console) override {
    for (Command* action : std::initializer_list<Command*>{&import_, &list_, &export_}) {
      if (action->is_chosen()) action->run(console);
    }
  }

 private:
  ImportAnnotations import_{parser()};
  ListAnnotations list_{parser()};
  ExportAnnotations export_{parser()};
};

const Listed<AnnotationsCommand> kAnnotationsCommand;

}  // namespace
}  // namespace isogloss
