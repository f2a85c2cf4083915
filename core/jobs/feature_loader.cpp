#include "core/jobs/feature_loader.h"

#include <fmt/core.h>

#include <atomic>

#include "core/base/parallel.h"
#include "core/base/phrase.h"
#include "core/features/extract.h"
#include "core/features/levels.h"
#include "core/hub/hub.h"
#include "core/jobs/pretrained_weights.h"

namespace isogloss {
namespace {

AudioSource source_with_noise(const Excerpt& excerpt, const std::stop_token& stop) {
  AudioSource source = excerpt.source;
  if (!excerpt.noise_db) return source;
  source.noise = rms_level(source, stop) * static_cast<float>(std::pow(10, -*excerpt.noise_db / 20));
  source.noise_seed = static_cast<std::uint32_t>(std::stoul(excerpt.content_hash.substr(0, 8), nullptr, 16));
  return source;
}

}  // namespace

Excerpt excerpt_of(const Passage& passage) {
  const Recording& recording = *passage.recording;
  if (!std::filesystem::exists(recording.path)) {
    throw Error(
        phrase("The audio of {} is no longer at {}. Use File → Find moved audio or the command “relink”, or "
               "remove the recording from the project.",
               recording.name, recording.path.string()));
  }
  const bool is_unchanged = file_stamp(recording.path) == recording.file_stamp;
  return {.source = {.path = recording.path, .spans = passage.spans, .speech = passage.speech},
          .content_hash = is_unchanged ? recording.content_hash : Cache().remembered_hash(recording.path)};
}

std::optional<Path> find_encoder_folder(const ModelSpec& model, const TrainRequest& request) {
  if (!request.encoder_folder.empty()) return request.encoder_folder;
  return find_in_hub_cache(std::string(model.pretrained.repository));
}

std::string excerpt_key(const Excerpt& excerpt) {
  std::string key = excerpt.content_hash;
  if (excerpt.noise_db) key += fmt::format(" noise {}", *excerpt.noise_db);
  for (const TimeSpan span : excerpt.source.spans) key += fmt::format(" {}-{}", span.start.count(), span.end.count());
  for (const TimeSpan span : excerpt.source.speech)
    key += fmt::format(" speech {}-{}", span.start.count(), span.end.count());
  return key;
}

std::string feature_cache_key(const FrontEnd& front_end, const Excerpt& excerpt) {
  std::string key = fmt::format("features {} {} {} {} {}", static_cast<int>(front_end.kind), front_end.version,
                                front_end.rate, front_end.encoder_digest, excerpt_key(excerpt));
  if (front_end.speech_threshold) return key + fmt::format(" threshold {}", *front_end.speech_threshold);
  if (front_end.removes_silence || front_end.kind == FeatureKind::VoicedLogMel)
    key += fmt::format(" voice {}", static_cast<int>(front_end.noise_search));
  return key;
}

FeatureLoader::FeatureLoader(const ModelSpec& model, FrontEnd front_end, const TrainRequest& request,
                             const Monitor& monitor)
    : front_end_(std::move(front_end)), device_(request.device) {
  if (!model.is_pretrained()) return;
  const auto [folder, digest] = fetch_weights(model, request.encoder_folder, monitor);
  encoder_folder_ = folder;
  if (!front_end_.encoder_digest.empty() && front_end_.encoder_digest != digest) {
    throw Error(phrase("The weights in {} are not those that the run was trained with. Train it again.",
                       encoder_folder_.string()));
  }
  front_end_.encoder_digest = digest;
}

std::unique_ptr<Encoder> FeatureLoader::load_encoder(std::size_t callers) const {
  if (encoder_folder_.empty()) return nullptr;
  return engine().load_encoder(encoder_folder_,
                               {.device = device_, .callers = callers, .allows_int8 = front_end_.version >= 2});
}

std::vector<StoredFeatures> FeatureLoader::load(std::span<const Excerpt> excerpts, const Monitor& monitor) {
  std::vector<StoredFeatures> features(excerpts.size());
  parallel_for(excerpts.size(), monitor, phrase("Looking in the cache"), [&](std::size_t index) {
    if (const auto found = cache_.find_matrix(feature_cache_key(front_end_, excerpts[index])))
      features[index] = shelf_.keep(*found);
  });
  std::vector<std::size_t> missing;
  for (std::size_t index = 0; index < features.size(); ++index) {
    if (features[index].rows() == 0) missing.push_back(index);
  }
  if (missing.empty()) return features;

  const auto encoder = load_encoder(threads_for(missing.size()));
  std::atomic<bool> is_stored = true;
  parallel_for(missing.size(), monitor, encoder ? phrase("Encoding recordings") : phrase("Computing features"),
               [&](std::size_t turn) {
                 const Excerpt& excerpt = excerpts[missing[turn]];
                 const Matrix made = extract_features(front_end_, source_with_noise(excerpt, monitor.stop),
                                                      encoder.get(), monitor.stop);
                 features[missing[turn]] = shelf_.keep(made);
                 if (!cache_.store(feature_cache_key(front_end_, excerpt), made)) is_stored = false;
               });
  if (!is_stored)
    monitor.warn(
        phrase("The cache in {} cannot be written, so the next run will be no faster.", cache_.folder().string()));
  cache_.trim();
  return features;
}

}  // namespace isogloss
