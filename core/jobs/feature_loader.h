#pragma once

#include "core/audio/stream.h"
#include "core/base/monitor.h"
#include "core/features/cache.h"
#include "core/features/feature_shelf.h"
#include "core/jobs/classes.h"
#include "core/ml/engine.h"

namespace isogloss {

/// A file, or some stretches of it, known by its content.
struct Excerpt {
  AudioSource source;
  Digest content_hash;
  /// Gaussian noise is added this many decibels below the sound's level.
  std::optional<double> noise_db;
};

/// Hashes the file again only if it has changed since it was imported. Throws advice if it is gone.
Excerpt excerpt_of(const Passage& passage);

/// Where the request's pretrained weights are, if they are on this computer.
std::optional<Path> find_encoder_folder(const ModelSpec& model, const TrainRequest& request);

/// All that decides which sound it is, for a cache key.
std::string excerpt_key(const Excerpt& excerpt);
std::string feature_cache_key(const FrontEnd& front_end, const Excerpt& excerpt);

/// Gives a model its input, from the cache where it can.
class FeatureLoader {
 public:
  /// Downloads pretrained weights if need be. If `front_end` names weights, they must be the same.
  FeatureLoader(const ModelSpec& model, FrontEnd front_end, const TrainRequest& request, const Monitor& monitor);

  const FrontEnd& front_end() const { return front_end_; }
  std::vector<StoredFeatures> load(std::span<const Excerpt> excerpts, const Monitor& monitor);
  /// Null for a model that has none. `callers` threads will use it at once.
  std::unique_ptr<Encoder> load_encoder(std::size_t callers) const;

 private:
  FrontEnd front_end_;
  std::string device_;
  Path encoder_folder_;
  Cache cache_;
  FeatureShelf shelf_;
};

}  // namespace isogloss
