#include "core/jobs/label_files.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/formats/annotations/annotation_table.h"
#include "core/jobs/annotation_owners.h"
#include "core/project/corpus_store.h"
#include "core/project/tier_store.h"

namespace isogloss {
namespace {

std::string read_annotation_bytes(const Path& file) {
  constexpr std::uintmax_t kLargestBytes = 200'000'000;
  std::error_code unreadable;
  const std::uintmax_t size = std::filesystem::file_size(file, unreadable);
  if (unreadable) throw Error(unreadable.message() + ".");
  if (size > kLargestBytes) throw Error(phrase("it is larger than 200 MB."));
  return read_file(file);
}

void give_to(const Recording& recording, std::vector<Tier>& tiers, const Path& file, const Monitor& monitor) {
  constexpr Ticks kDecodersDiffer = std::chrono::milliseconds(20);
  Ticks last{};
  for (Tier& tier : tiers) {
    tier.recording = recording.id;
    for (const Annotation& item : tier.annotations) last = std::max(last, item.span.end);
  }
  if (!recording.has_audio() || last <= recording.audio.duration + kDecodersDiffer) return;
  monitor.warn(phrase("The annotations in {} go on to {:.2f} s, past the end of “{}” at {:.2f} s. All were kept.",
                      file.string(), to_seconds(last), recording.name, to_seconds(recording.audio.duration)));
}

std::vector<Tier> read_tiers_for(const Recording& recording, const Path& file, const std::string& encoding,
                                 const Monitor& monitor) {
  Exchange exchange{file,    recording.name, recording.path, recording.audio.duration, tier_named_by(file, recording),
                    encoding};
  std::vector<Tier> tiers = read_annotations(read_annotation_bytes(file), exchange);
  for (const std::string& warning : exchange.warnings) monitor.warn(file.string() + ": " + warning);
  give_to(recording, tiers, file, monitor);
  return tiers;
}

/// Other programs use these extensions too.
bool has_common_extension(const Path& file) {
  const std::string extension = fold_case(file.extension().string());
  return extension == ".txt" || extension == ".csv";
}

bool says_the_same(const Tier& first, const Tier& second) {
  const auto content = [](const Annotation& item) { return std::tie(item.span, item.text); };
  return first.name == second.name && std::ranges::equal(first.annotations, second.annotations, {}, content, content);
}

class TierGatherer {
 public:
  TierGatherer(const Project& project, const Monitor& monitor, std::string encoding)
      : corpus_(load_corpus(project)),
        stored_(load_tiers(project)),
        index_(corpus_),
        monitor_(&monitor),
        encoding_(std::move(encoding)) {
    for (const Recording& recording : corpus_.recordings) neighbours_.add(recording);
  }

  void add_file(const Path& file, bool was_named) {
    try {
      if (!was_named && !holds_annotations(file)) return;
      if (add_corpus_table(file)) return;
      const Owners owners = owners_of(file, neighbours_, index_);
      if (owners.empty()) found_.unmatched.push_back(file);
      for (const Recording* owner : owners) keep_new(read_tiers_for(*owner, file, encoding_, *monitor_));
    } catch (const Error& failure) {
      found_.faulty.push_back({file, failure.what()});
    }
  }

  FoundTiers take() { return std::move(found_); }

 private:
  /// False unless it is a table that names its recordings.
  bool add_corpus_table(const Path& file) {
    if (fold_case(file.extension().string()) != ".csv") return false;
    auto recordings = annotation_table::read_all(read_annotation_bytes(file), {.file = file, .encoding = encoding_});
    if (recordings.size() == 1 && only_match(index_, recordings.begin()->first) == nullptr) return false;
    for (auto& [name, tiers] : recordings) {
      if (const Recording* owner = only_match(index_, name)) {
        give_to(*owner, tiers, file, *monitor_);
        keep_new(std::move(tiers));
      } else {
        found_.unmatched.emplace_back(phrase("“{}” in {}", name, file.filename().string()));
      }
    }
    return true;
  }

  void keep_new(std::vector<Tier> tiers) {
    for (Tier& tier : tiers) {
      if (std::ranges::any_of(tiers_of(stored_, tier.recording),
                              [&](const Tier& old) { return says_the_same(old, tier); })) {
        ++found_.already_there;
      } else {
        found_.tiers.push_back(std::move(tier));
      }
    }
  }

  Corpus corpus_;
  std::vector<Tier> stored_;
  RecordingIndex index_;
  Neighbours neighbours_;
  const Monitor* monitor_;
  std::string encoding_;
  FoundTiers found_;
};

}  // namespace

bool holds_annotations(const Path& file) {
  if (!may_be_annotations(file)) return false;
  if (!has_common_extension(file)) return true;
  std::string head(4096, '\0');
  head.resize(
      static_cast<std::size_t>(std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head)).gcount()));
  try {
    Exchange exchange{.file = file, .encoding = "ISO-8859-1"};  // In which any bytes are text.
    return !read_annotations(head, exchange).empty();
  } catch (const NotAnnotations&) {
    return false;
  } catch (const Error&) {
    return true;  // It begins as annotations do, and is faulty or was cut off here.
  }
}

std::vector<Tier> read_annotation_file(const Path& file, const Recording& recording, const Monitor& monitor,
                                       const std::string& encoding) {
  return with_context(phrase("Cannot read annotations from {}", file.string()),
                      [&] { return read_tiers_for(recording, file, encoding, monitor); });
}

FoundTiers read_annotation_files(const Project& project, std::span<const Path> paths, const Monitor& monitor,
                                 const std::string& encoding) {
  namespace fs = std::filesystem;
  std::map<Path, bool> was_named;
  for (const Path& path : paths) {
    if (!fs::exists(path)) throw Error(phrase("There is no file or folder {}.", path.string()));
    if (!fs::is_directory(path)) {
      was_named[fs::canonical(fs::absolute(path).parent_path()) / path.filename()] = true;
      continue;
    }
    for (const Path& file :
         fs::recursive_directory_iterator(fs::canonical(path), fs::directory_options::skip_permission_denied)) {
      monitor.report(phrase("Looking for annotations"), 0);
      if (may_be_annotations(file)) was_named.emplace(file, false);
    }
  }
  TierGatherer gatherer(project, monitor, encoding);
  double done = 0;
  for (const auto& [file, is_named] : was_named) {
    monitor.report(phrase("Reading annotations"), done++ / static_cast<double>(was_named.size()));
    gatherer.add_file(file, is_named);
  }
  return gatherer.take();
}

std::size_t count_annotations(std::span<const Tier> tiers) {
  std::size_t count = 0;
  for (const Tier& tier : tiers) count += tier.annotations.size();
  return count;
}

std::string summarise(const FoundTiers& found) {
  return phrase(
      "Added {} with {}.{}", count_of(found.tiers.size(), "tier"),
      count_of(count_annotations(found.tiers), "annotation"),
      found.already_there == 0 ? "" : " Already in the project: " + count_of(found.already_there, "tier") + ".");
}

std::vector<std::string> describe_omissions(const FoundTiers& found) {
  std::vector<std::string> sentences(found.faulty.size());
  std::ranges::transform(found.faulty, sentences.begin(), [](const SkippedFile& file) {
    return phrase("Nothing was taken from {}: {}", file.path.string(), file.reason);
  });
  const std::vector<std::string> unmatched(found.unmatched.begin(), found.unmatched.end());
  if (!unmatched.empty()) sentences.push_back(phrase("No one recording has the name of {}.", list_in_words(unmatched)));
  return sentences;
}

void add_tiers(Project& project, std::span<Tier> tiers) {
  project.write([&](SQLite::Database&) {
    for (Tier& tier : tiers) add_tier(project, tier);
  });
}

std::size_t add_label_files(Project& project, const std::vector<Path>& files, const Monitor& monitor) {
  if (files.empty()) return 0;
  const Corpus corpus = load_corpus(project);
  const std::set imported(files.begin(), files.end());
  Neighbours neighbours;
  for (const Recording& recording : corpus.recordings) {
    if (imported.contains(recording.path)) neighbours.add(recording);
  }
  std::set<std::pair<RecordingId, std::string>> known;
  for (const Tier& tier : load_tiers(project)) known.emplace(tier.recording, tier.name);
  const std::vector<Path> beside = neighbours.annotation_files();
  std::size_t added = 0;
  double done = 0;
  for (const Path& file : beside) {
    monitor.report(phrase("Reading annotations"), done++ / static_cast<double>(beside.size()));
    for (const Recording* owner : neighbours.of(file)) {
      std::vector<Tier> tiers;
      try {
        if (holds_annotations(file)) tiers = read_tiers_for(*owner, file, {}, monitor);
      } catch (const Error& failure) {
        monitor.warn(phrase("No labels were taken from {}: {}", file.string(), failure.what()));
      }
      std::erase_if(tiers, [&](const Tier& tier) { return known.contains({tier.recording, tier.name}); });
      add_tiers(project, tiers);
      added += count_annotations(tiers);
    }
  }
  return added;
}

}  // namespace isogloss
