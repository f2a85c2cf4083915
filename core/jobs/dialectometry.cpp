#include "core/jobs/dialectometry.h"

#include <fmt/core.h>

#include <map>
#include <numeric>
#include <set>

#include "core/base/parallel.h"
#include "core/base/phrase.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/dsp/warping.h"
#include "core/eval/scaling.h"
#include "core/jobs/readings.h"
#include "core/jobs/recording_index.h"
#include "core/project/corpus_store.h"

namespace isogloss {
namespace {

constexpr std::size_t kMostLandmarks = 100;
constexpr std::size_t kScalingAxes = 16;
/// Readings of different texts align hardly better than if one were backwards. MFCCs are too rough to tell.
constexpr float kSameTextRatio = 0.93F;

/// The distance to each reference, and last a typical one over what it would be with the reading backwards.
Matrix compare_with(const Warpable& reading, std::size_t own_index, std::span<const std::size_t> indices,
                    std::span<const std::optional<Warpable>> references, const Monitor& monitor) {
  Matrix result(1, references.size() + 1);
  std::vector<std::pair<float, std::size_t>> others;
  for (std::size_t column = 0; column < references.size(); ++column) {
    monitor.check();
    if (indices[column] == own_index) continue;
    result.values()[column] = static_cast<float>(reading.distance_to(*references[column]));
    others.emplace_back(result.values()[column], column);
  }
  if (others.empty()) return result;
  const auto [forwards, typical] = quantile_of(std::move(others), 0.5);
  const double backwards = Warpable(reading.sequence().reversed()).distance_to(*references[typical]);
  result.values().back() = forwards / static_cast<float>(std::max(backwards, 1e-3));
  return result;
}

/// A row for each reading and a column for each reference. Only the references' frames are held in memory.
Matrix measure_readings(const Readings& readings, std::span<const std::size_t> references, const FrameLoader& loader,
                        const Monitor& monitor) {
  const Cache cache;
  std::string reference_keys;
  for (const std::size_t index : references) reference_keys += loader.key(readings.excerpts[index]) + '\n';
  const auto row_key = [&, digest = hash_bytes(reference_keys)](std::size_t index) {
    return fmt::format("distances {} {} {}", digest, std::ranges::find(references, index) - references.begin(),
                       loader.key(readings.excerpts[index]));
  };
  std::vector<Matrix> rows(readings.excerpts.size());
  std::vector<std::size_t> missing;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    rows[index] = cache.find_matrix(row_key(index)).value_or(Matrix());
    if (rows[index].empty()) missing.push_back(index);
  }

  const auto load = [&](std::size_t index) {
    return Warpable(loader.load(readings.excerpts[index], monitor.stop).directions);
  };
  std::vector<std::optional<Warpable>> loaded(missing.empty() ? 0 : references.size());
  parallel_for(loaded.size(), monitor, phrase("Listening to the references"),
               [&](std::size_t turn) { loaded[turn] = load(references[turn]); });
  parallel_for(missing.size(), monitor, phrase("Comparing pronunciations"), [&](std::size_t turn) {
    const std::size_t index = missing[turn];
    rows[index] = compare_with(load(index), index, references, loaded, monitor);
    cache.store(row_key(index), rows[index]);
  });
  if (!missing.empty()) cache.trim();

  Matrix distances(rows.size(), references.size());
  std::vector<std::string> strangers;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    std::ranges::copy(rows[index].values().first(references.size()), distances.row(index).begin());
    if (rows[index].values().back() > kSameTextRatio) strangers.push_back(readings.recordings[index]->name);
  }
  if (!strangers.empty() && loader.model() != kMfccFrames) {
    monitor.warn(
        phrase("{} of {} may hold other words than most of those compared with, or be hard to make out: {}. "
               "Distance measures pronunciation only between readings of one text.",
               strangers.size(), count_of(rows.size(), "recording"), list_in_words(strangers)));
  }
  return distances;
}

std::vector<std::size_t> find_references(const Corpus& corpus, const Readings& readings,
                                         std::span<const std::string> names) {
  const RecordingIndex index(corpus);
  std::set<std::size_t> found;
  for (const std::string& name : names) {
    if (tidy_text(name).empty()) continue;
    const auto exact = std::ranges::find(corpus.recordings, name, &Recording::name);
    const auto matches = index.find(name);
    if (exact == corpus.recordings.end() && matches.size() != 1) {
      throw Error(phrase("{} recording is called “{}”. The command list gives their names.",
                         matches.empty() ? "No" : "More than one", name));
    }
    const auto place = std::ranges::find(readings.recordings, exact != corpus.recordings.end() ? &*exact : matches[0]);
    if (place == readings.recordings.end())
      throw Error(phrase("There is nothing to hear in “{}”, so nothing can be compared with it.", name));
    found.insert(static_cast<std::size_t>(place - readings.recordings.begin()));
  }
  if (found.empty()) throw Error(phrase("Name at least one recording to compare with."));
  return {found.begin(), found.end()};
}

/// By their content's hash: as good as at random, and mostly the same after more recordings are added.
std::vector<std::size_t> choose_landmarks(const Readings& readings) {
  std::vector<std::size_t> chosen(readings.excerpts.size());
  std::iota(chosen.begin(), chosen.end(), 0);
  std::ranges::stable_sort(chosen, {},
                           [&](std::size_t index) -> auto& { return readings.excerpts[index].content_hash; });
  chosen.resize(std::min(chosen.size(), kMostLandmarks));
  return chosen;
}

/// No two readings are ever near to 0 apart, so a landmark's 0 from itself would throw it out beyond the other
/// recordings. It gets its nearest neighbour's distance.
void level_landmarks(Matrix& distances, std::span<const std::size_t> landmarks) {
  for (std::size_t column = 0; column < landmarks.size(); ++column) {
    const auto row = distances.row(landmarks[column]);
    row[column] = std::numeric_limits<float>::max();
    row[column] = std::ranges::min(row);
  }
}

}  // namespace

Distances distances_to(const Project& project, std::span<const std::string> names, const DistanceRequest& request,
                       const Monitor& monitor) {
  const Corpus corpus = load_corpus(project);
  const Readings readings =
      find_readings(corpus, load_tiers(project), {.tier = request.tier, .texts = request.texts}, monitor);
  const std::vector<std::size_t> references = find_references(corpus, readings, names);
  const FrameLoader loader(request.frames, readings.bandwidth_hz(), FrameUse::Distance, monitor);
  const Matrix distances = measure_readings(readings, references, loader, monitor);
  Distances result{.model = loader.model()};
  result.recordings.reserve(distances.rows());
  for (std::size_t index = 0; index < distances.rows(); ++index) {
    const auto others = static_cast<double>(std::ssize(references) - std::ranges::count(references, index));
    const double sum = std::accumulate(distances.row(index).begin(), distances.row(index).end(), 0.0);
    result.recordings.push_back({readings.recordings[index]->name, sum / std::max(others, 1.0)});
  }
  return result;
}

Dialectometry scale_recordings(const Project& project, const DistanceRequest& request, const Monitor& monitor) {
  const Corpus corpus = load_corpus(project);
  const Readings readings =
      find_readings(corpus, load_tiers(project), {.tier = request.tier, .texts = request.texts}, monitor);
  if (readings.recordings.size() < 3)
    throw Error(phrase("It takes at least three recordings of one text to compare them."));
  const std::vector<std::size_t> landmarks = choose_landmarks(readings);
  const FrameLoader loader(request.frames, readings.bandwidth_hz(), FrameUse::Distance, monitor);
  Matrix distances = measure_readings(readings, landmarks, loader, monitor);
  if (landmarks.size() < distances.rows()) level_landmarks(distances, landmarks);
  auto [coordinates, shares] = scale_by_landmarks(distances, landmarks, kScalingAxes);
  std::vector<RecordingId> ids(readings.recordings.size());
  std::ranges::transform(readings.recordings, ids.begin(), &Recording::id);
  return {loader.model(), std::move(ids), std::move(coordinates), std::move(shares)};
}

std::vector<RecordingGroup> group_by_field(const Dialectometry& scaled, const Corpus& corpus, FieldId field) {
  const auto bands = field == corpus.speaker_field ? std::vector<double>() : natural_bands(corpus, field);
  std::map<std::string, std::pair<std::vector<std::size_t>, std::set<std::string_view>>> found;
  for (std::size_t row = 0; row < scaled.recordings.size(); ++row) {
    const Recording* recording = corpus.find(scaled.recordings[row]);
    if (recording == nullptr) continue;
    auto& [members, speakers] =
        found[bands.empty() ? recording->value(field) : band_of(recording->value(field), bands)];
    members.push_back(row);
    speakers.insert(corpus.speaker_of(*recording));
  }
  found.erase("");
  std::vector<RecordingGroup> groups;
  groups.reserve(found.size());
  for (auto& [name, group] : found) groups.push_back({name, std::move(group.first), group.second.size()});
  std::ranges::stable_sort(groups, std::greater(), &RecordingGroup::speakers);
  return groups;
}

std::vector<Merge> cluster_groups(const Dialectometry& scaled, const Corpus& corpus,
                                  std::span<const RecordingGroup> groups) {
  const auto speaker_of = [&](std::size_t row) -> auto& {
    return corpus.speaker_of(*corpus.find(scaled.recordings[row]));
  };
  Matrix centres(0, scaled.coordinates.columns());
  for (const RecordingGroup& group : groups) {
    std::map<std::string_view, std::size_t> takes;
    for (const std::size_t row : group.members) ++takes[speaker_of(row)];
    const auto centre = centres.add_row();
    for (const std::size_t row : group.members) {
      const auto share = static_cast<float>(takes[speaker_of(row)] * takes.size());
      for (std::size_t axis = 0; axis < centre.size(); ++axis)
        centre[axis] += scaled.coordinates.row(row)[axis] / share;
    }
  }
  return cluster_rows(centres);
}

}  // namespace isogloss
