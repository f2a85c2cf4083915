#include "core/jobs/readings.h"

#include <map>

#include "core/base/parallel.h"
#include "core/base/phrase.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

namespace isogloss {

int Readings::bandwidth_hz() const {
  std::vector<int> bandwidths(recordings.size());
  std::ranges::transform(recordings, bandwidths.begin(), [](const auto* item) { return item->audio.bandwidth_hz; });
  return quantile_of(std::move(bandwidths), 0.1);
}

std::optional<std::size_t> Readings::find(RecordingId recording) const {
  const auto place = std::ranges::lower_bound(recordings, recording, {}, &Recording::id);
  if (place == recordings.end() || (*place)->id != recording) return std::nullopt;
  return place - recordings.begin();
}

Readings find_readings(const Corpus& corpus, std::span<const Tier> tiers, const TrainRequest& hearing,
                       const Monitor& monitor) {
  Readings readings;
  std::map<std::string, std::vector<std::string>> left_out;
  for (const Recording& recording : corpus.recordings) {
    monitor.check();
    if (!recording.has_audio() || recording.audio.silent) {
      left_out[recording.has_audio() ? "silent" : phrase("no audio yet")].push_back(recording.name);
    } else if (const auto passage = passage_of(recording, tiers, hearing)) {
      readings.recordings.push_back(&recording);
      readings.excerpts.push_back(excerpt_of(*passage));
    } else {
      left_out[hearing.hears_regions_only() ? phrase("no such region") : phrase("all excluded")].push_back(
          recording.name);
    }
  }
  for (const auto& [reason, names] : left_out)
    monitor.warn(phrase("Left out {} ({}): {}.", count_of(names.size(), "recording"), reason, list_in_words(names)));
  if (readings.recordings.empty() && hearing.hears_regions_only())
    throw Error(
        phrase("No recording has such a region. Check the spelling and the letter case, or compare whole recordings."));
  if (readings.recordings.empty())
    throw Error(phrase("No recording has any sound to compare. Import some audio first."));
  return readings;
}

void for_each_readable(std::size_t count, const Monitor& monitor, const std::string& stage,
                       const std::function<void(std::size_t)>& work) {
  std::vector<std::string> failures(count);
  parallel_for(count, monitor, stage, [&](std::size_t index) {
    try {
      work(index);
    } catch (const Error& error) {
      failures[index] = error.what();
    }
  });
  std::erase(failures, "");
  if (failures.empty()) return;
  if (failures.size() == count) throw Error(failures.front());
  monitor.warn(phrase("Left out {} that could not be read. {}", failures.size(), failures.front()));
}

}  // namespace isogloss
