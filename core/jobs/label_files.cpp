#include "core/jobs/label_files.h"

#include <map>

#include "core/base/text.h"
#include "core/formats/audacity_labels.h"

namespace isogloss {
namespace {

void read_tier(const Path& file, const Recording& recording, const std::string& tier, std::vector<Region>& regions) {
  constexpr std::uintmax_t kLargestBytes = 200'000'000;
  if (std::filesystem::file_size(file) > kLargestBytes) throw Error("it is larger than 200 MB.");
  const Signature signature = Signature::now(tidy_text(file.filename().string()));
  const auto labels = parse_audacity_labels(decode_text(read_file(file), "UTF-8"));
  for (const auto& [span, text] : labels.value_or(std::vector<AudacityLabel>{})) {
    regions.push_back({.recording = recording.id, .tier = tier, .span = span, .text = text, .signature = signature});
  }
}

}  // namespace

std::vector<Region> read_label_files(std::span<const Recording> recordings, const Monitor& monitor) {
  std::map<Path, std::multimap<Path, const Recording*>> by_folder_and_stem;
  for (const Recording& recording : recordings)
    by_folder_and_stem[recording.path.parent_path()].emplace(recording.path.stem(), &recording);
  std::vector<Region> regions;
  for (const auto& [folder, by_stem] : by_folder_and_stem) {
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
      const Path& file = entry.path();
      if (fold_case(file.extension().string()) != ".txt") continue;
      monitor.check();
      const Path name = file.stem();
      const bool names_tier = !by_stem.contains(name) && name.has_extension();
      const std::string tier = names_tier ? tidy_text(name.extension().string().substr(1)) : Region().tier;
      for (auto [match, end] = by_stem.equal_range(names_tier ? name.stem() : name); match != end; ++match) {
        try {
          read_tier(file, *match->second, tier, regions);
        } catch (const std::runtime_error& failure) {
          monitor.warn("No labels were taken from " + file.string() + ": " + failure.what());
        }
      }
    }
  }
  return regions;
}

}  // namespace isogloss
