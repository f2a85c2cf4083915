#include "core/jobs/export_annotations.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/formats/annotations/annotation_table.h"
#include "core/jobs/label_files.h"
#include "core/project/corpus_store.h"
#include "core/project/tier_store.h"

namespace isogloss {
namespace {

const AnnotationFormat& requested_format(const AnnotationExport& request) {
  const auto formats = annotation_formats();
  const auto named = std::ranges::find(formats, request.format, &AnnotationFormat::name);
  if (named != formats.end()) return *named;
  if (!request.format.empty()) throw Error(phrase("There is no annotation format “{}”.", request.format));
  if (const AnnotationFormat* format = annotation_format_of(request.out)) return *format;
  if (!request.recording) return formats.front();
  throw Error(phrase("The name {} should end in .TextGrid, .eaf, .txt (for Audacity) or .csv.", request.out.string()));
}

std::vector<Tier> requested_tiers(const Project& project, const AnnotationExport& request) {
  std::vector<Tier> tiers = load_tiers(project, request.recording);
  for (const std::string& name : request.tiers) {
    if (std::ranges::count(tiers, name, &Tier::name) == 0) throw Error(phrase("There is no tier “{}”.", name));
  }
  if (!request.tiers.empty())
    std::erase_if(tiers, [&](const Tier& tier) { return std::ranges::count(request.tiers, tier.name) == 0; });
  return tiers;
}

void add_field_tiers(const Corpus& corpus, const AnnotationExport& request, std::vector<Tier>& tiers) {
  for (const std::string& name : request.fields) {
    const Field& field = corpus.field(name);
    for (const Recording& recording : corpus.recordings) {
      const auto label = recording.label(field.id);
      const bool is_wanted = recording.has_audio() && request.recording.value_or(recording.id) == recording.id;
      if (!is_wanted || !label || label->value.empty()) continue;
      const Annotation whole{
          .span = {{}, recording.audio.duration}, .text = label->value, .signature = label->signature};
      tiers.push_back({.recording = recording.id, .name = field.name, .annotations = {whole}});
    }
  }
  std::ranges::stable_sort(tiers, {}, &Tier::recording);
}

std::string with_underscores(std::string name, std::string_view unwanted) {
  std::ranges::replace_if(name, [&](char letter) { return unwanted.find(letter) != std::string_view::npos; }, '_');
  return name;
}

class AnnotationExporter {
 public:
  explicit AnnotationExporter(const AnnotationExport& request)
      : request_(&request), format_(&requested_format(request)) {}

  void write_one(const Path& file, const Recording& recording, std::span<const Tier> tiers) {
    Exchange exchange{.file = file,
                      .recording_name = recording.name,
                      .audio = recording.path,
                      .duration = recording.audio.duration,
                      .encoding = request_->encoding};
    save(exchange, tiers, with_context(phrase("Cannot write {}", file.string()), [&] {
           return write_annotations(*format_, tiers, exchange);
         }));
  }

  void write_corpus(const Corpus& corpus, std::span<const Tier> tiers, const Monitor& monitor) {
    const AnnotationFormat* by_extension = annotation_format_of(request_->out);
    if (by_extension != nullptr && by_extension->name == "csv" && by_extension == format_)
      return write_table(corpus, tiers);
    if (by_extension != nullptr)
      throw Error(phrase("Only a CSV file can hold the whole corpus. Name a folder, or one recording."));
    double done = 0;
    for (const Recording& recording : corpus.recordings) {
      monitor.report(phrase("Writing annotations"), done++ / static_cast<double>(corpus.recordings.size()));
      const auto own = tiers_of(tiers, recording.id);
      if (format_->holds_tiers && !own.empty()) write_one(unused_file(recording, ""), recording, own);
      if (format_->holds_tiers) continue;
      for (const Tier& tier : own) {
        const Path file = unused_file(recording, "." + with_underscores(tier.name, "./"));
        if (file.stem().extension() != "." + tier.name)
          warned_of_[phrase("The tier “{}” has another name in its file's name.", tier.name)].push_back(
              file.filename());
        write_one(file, recording, {&tier, 1});
      }
    }
  }

  ExportedAnnotations finish(const Monitor& monitor) {
    for (const auto& [warning, files] : warned_of_) monitor.warn(list_in_words(files, 3) + ": " + warning);
    return std::move(exported_);
  }

 private:
  Path unused_file(const Recording& recording, const std::string& ending) {
    const std::string stem = with_underscores(recording.name, "/") + ending;
    const int copy = ++uses_of_stem_[fold_case(stem)];
    return request_->out / ((copy == 1 ? stem : fmt::format("{} {}", stem, copy)) + format_->extension);
  }

  void write_table(const Corpus& corpus, std::span<const Tier> tiers) {
    std::map<std::string, std::span<const Tier>> recordings;
    for (const Recording& recording : corpus.recordings) recordings[recording.name] = tiers_of(tiers, recording.id);
    Exchange exchange{.file = request_->out, .encoding = request_->encoding};
    check_fit(*format_, tiers, exchange);
    save(exchange, tiers, annotation_table::write_all(recordings, exchange));
  }

  void save(const Exchange& exchange, std::span<const Tier> tiers, const std::string& bytes) {
    write_file(exchange.file, bytes);
    for (const std::string& warning : exchange.warnings) warned_of_[warning].push_back(exchange.file.filename());
    exported_.files.push_back(exchange.file);
    exported_.tiers += tiers.size();
    exported_.annotations += count_annotations(tiers);
  }

  const AnnotationExport* request_;
  const AnnotationFormat* format_;
  std::map<std::string, int> uses_of_stem_;
  /// The files to which each warning applies.
  std::map<std::string, std::vector<std::string>> warned_of_;
  ExportedAnnotations exported_;
};

}  // namespace

ExportedAnnotations export_annotations(const Project& project, const AnnotationExport& request,
                                       const Monitor& monitor) {
  AnnotationExporter exporter(request);
  const Corpus corpus = load_corpus(project);
  std::vector<Tier> tiers = requested_tiers(project, request);
  std::erase_if(tiers, [&](const Tier& tier) { return corpus.find(tier.recording) == nullptr; });
  add_field_tiers(corpus, request, tiers);
  if (!request.recording) {
    exporter.write_corpus(corpus, tiers, monitor);
  } else if (const Recording* recording = corpus.find(*request.recording)) {
    exporter.write_one(request.out, *recording, tiers);
  }
  return exporter.finish(monitor);
}

std::string summarise(const ExportedAnnotations& exported) {
  const auto& [files, tiers, annotations] = exported;
  if (files.empty())
    return phrase("There are no tiers to write. Labels of whole recordings are in the corpus's table.");
  return phrase("Wrote {} with {} to {}.", count_of(tiers, "tier"), count_of(annotations, "annotation"),
                files.size() == 1 ? files[0].string()
                                  : count_of(files.size(), "file") + " in " + files[0].parent_path().string());
}

}  // namespace isogloss
