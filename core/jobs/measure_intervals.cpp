#include "core/jobs/measure_intervals.h"

#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"
#include "core/base/phrase.h"
#include "core/base/statistics.h"
#include "core/features/voice_marks.h"
#include "core/features/voice_tracks.h"
#include "core/formats/delimited_text.h"
#include "core/project/corpus_store.h"
#include "core/project/tier_store.h"
#include "core/project/voice_ranges.h"

namespace isogloss {
namespace {

/// The frames within `span`, or the nearest if it is too short to hold one. None past the end of the sound.
template <class Frame>
std::span<const Frame> frames_within(const std::vector<Frame>& track, TimeSpan span) {
  const auto next_frame = [&](Ticks time) {
    return std::clamp<std::int64_t>((time + kTrackStep - Ticks(1)) / kTrackStep, 0, std::ssize(track));
  };
  if (span.length() < kTrackStep) {
    const Ticks middle = span.middle();
    span = {middle - kTrackStep / 2, middle + kTrackStep / 2};
  }
  return {track.begin() + next_frame(span.start), track.begin() + next_frame(span.end)};
}

SheetCell to_tenths(double value) { return std::round(10 * value) / 10; }

std::optional<float> median_found(std::vector<float> values) {
  std::erase(values, 0.0F);
  return values.empty() ? std::nullopt : std::optional(quantile_of(std::move(values), 0.5));
}

SheetCell cell_of(std::optional<float> value) { return value ? to_tenths(*value) : SheetCell(); }

SheetCell mean_by_energy(std::span<const float> decibels) {
  if (decibels.empty()) return {};
  double energy = 0;
  for (const float level : decibels) energy += std::pow(10.0, level / 10);
  return to_tenths(10 * std::log10(energy / static_cast<double>(decibels.size())));
}

void add_measurements(std::vector<SheetCell>& row, const VoiceTracks& tracks, TimeSpan span) {
  row.insert(row.end(), {to_seconds(span.start), to_seconds(span.end), to_seconds(span.length())});
  const auto pitch = frames_within(tracks.pitch, span);
  row.push_back(cell_of(median_found({pitch.begin(), pitch.end()})));
  for (std::size_t formant = 0; formant < 3; ++formant)
    row.push_back(cell_of(median_formant(frames_within(tracks.formants, steady_part(span)), formant)));
  row.push_back(mean_by_energy(frames_within(tracks.intensity, span)));
}

std::vector<Tier> tiers_to_measure(const Project& project, std::optional<RecordingId> recording,
                                   const std::string& name) {
  std::vector<Tier> tiers = load_tiers(project, recording);
  for (Tier& tier : tiers) std::erase_if(tier.annotations, [](const Annotation& item) { return item.text.empty(); });
  std::erase_if(tiers, [&](const Tier& tier) {
    return tier.annotations.empty() || (name.empty() ? holds_voice_marks(tier) : tier.name != name);
  });
  return tiers;
}

struct MeasuredRecording {
  const Recording* recording = nullptr;
  VoiceRange range;
  Sheet rows;
  std::string failure;
};

}  // namespace

std::optional<float> median_formant(std::span<const Formants> frames, std::size_t formant) {
  std::vector<float> values(frames.size());
  std::ranges::transform(frames, values.begin(), [&](const Formants& frame) { return frame[formant]; });
  return median_found(std::move(values));
}

std::string measure_intervals(const Project& project, std::optional<RecordingId> recording, const std::string& tier,
                              const Monitor& monitor) {
  const Corpus corpus = load_corpus(project);
  const std::vector<Tier> tiers = tiers_to_measure(project, recording, tier);
  std::vector<MeasuredRecording> measured;
  for (const Recording& item : corpus.recordings) {
    if (item.has_audio() && !tiers_of(tiers, item.id).empty())
      measured.push_back({&item, load_voice_range(project, corpus.speaker_of(item))});
  }
  if (measured.empty())
    throw Error(phrase("There is no labelled interval to measure{}",
                       (tier.empty() ? "." : phrase(" in a tier named “{}”.", tier))));

  const Monitor of_each = measured.size() == 1 ? monitor : Monitor{.stop = monitor.stop};
  parallel_for(measured.size(), monitor, phrase("Measuring"), [&](std::size_t index) {
    auto& [item, range, rows, failure] = measured[index];
    VoiceTracks tracks;
    try {
      tracks = track_voice(item->path, range, {.pitch = true, .formants = true, .intensity = true}, of_each);
    } catch (const Error& error) {
      failure = error.what();
    }
    for (const Tier& source : tiers_of(tiers, item->id)) {
      for (const Annotation& label : source.annotations) {
        rows.push_back({item->name, corpus.speaker_of(*item), source.name, label.text});
        add_measurements(rows.back(), tracks, label.span);
      }
    }
  });
  if (std::ranges::count(measured, "", &MeasuredRecording::failure) == 0) throw Error(measured.front().failure);

  Sheet sheet{{"recording", "speaker", "tier", "text", "start", "end", "duration", "pitch_hz", "f1_hz", "f2_hz",
               "f3_hz", "intensity_db"}};
  for (MeasuredRecording& item : measured) {
    if (!item.failure.empty())
      monitor.warn(phrase("Only times are given for {}. {}", item.recording->name, item.failure));
    std::ranges::move(item.rows, std::back_inserter(sheet));
  }
  return to_csv(sheet);
}

}  // namespace isogloss
