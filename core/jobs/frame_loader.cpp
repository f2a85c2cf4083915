#include "core/jobs/frame_loader.h"

#include <fmt/core.h>

#include "core/base/parallel.h"
#include "core/base/phrase.h"
#include "core/features/extract.h"
#include "core/jobs/pretrained_weights.h"

namespace isogloss {

std::vector<std::string> frame_models() {
  std::vector<std::string> names{std::string(kBestFrames)};
  for (const ModelSpec& model : all_models()) {
    if (model.is_pretrained() && model.name != kBestFrames) names.emplace_back(model.name);
  }
  names.emplace_back(kMfccFrames);
  return names;
}

FrameLoader::FrameLoader(FrameRequest request, int bandwidth_hz, FrameUse use, const Monitor& monitor)
    : request_(std::move(request)),
      use_(use),
      front_end_(choose_front_end(FeatureKind::EncoderStatistics, bandwidth_hz)) {
  if (request_.model == kMfccFrames) return;
  const bool is_named = !request_.model.empty();
  if (!is_named) request_.model = use == FrameUse::Distance ? kBestFrames : kWordFrames;
  try {
    const PretrainedWeights weights = fetch_weights(find_model(model()), request_.encoder_folder, monitor);
    request_.encoder_folder = weights.folder;
    front_end_.encoder_digest = weights.digest;
  } catch (const Error&) {
    if (is_named || !request_.encoder_folder.empty()) throw;
    monitor.warn(phrase(
        "{0} is not on this computer and could not be downloaded, so the comparison is between MFCCs, which agree "
        "much less with what listeners hear. Name the model {0} to learn why.",
        model()));
    request_.model = kMfccFrames;
  }
}

FrameLoader::~FrameLoader() {
  if (has_stored_) cache_.trim();
}

std::string FrameLoader::key(const Excerpt& excerpt) const {
  return fmt::format("frames {} {} {} {}", kFramesVersion, model(), twelfths(), feature_cache_key(front_end_, excerpt));
}

Frames FrameLoader::load(const Excerpt& excerpt, const std::stop_token& stop) const {
  if (const auto bytes = cache_.find(key(excerpt))) return unpack_frames(*bytes);
  Frames frames = model() == kMfccFrames ? mfcc_frames(excerpt.source, front_end_.rate, stop)
                                         : encoder_frames(excerpt.source, front_end_.rate, encoder(), twelfths(), stop);
  if (cache_.store(key(excerpt), pack_frames(frames))) has_stored_ = true;
  return frames;
}

std::size_t FrameLoader::twelfths() const {
  if (model() == kMfccFrames) return 0;  // So that every use shares them in the cache.
  // Higher up, attention has spread the whole sentence's accent over every word.
  if (use_ == FrameUse::RankingWords) return 2;
  // The layer that best tells how a text was pronounced: see docs/dialectometry.md.
  return model().starts_with("whisper") ? 9 : 6;
}

const Encoder& FrameLoader::encoder() const {
  const std::scoped_lock lock(encoder_mutex_);
  if (!encoder_) {
    encoder_ =
        engine().load_encoder(request_.encoder_folder, {.device = request_.device, .callers = threads_for(SIZE_MAX)});
  }
  return *encoder_;
}

}  // namespace isogloss
