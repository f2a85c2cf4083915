#pragma once

#include <atomic>
#include <mutex>

#include "core/features/frames.h"
#include "core/jobs/feature_loader.h"

namespace isogloss {

/// Stands in for an encoder's name, and needs no download.
constexpr std::string_view kMfccFrames = "mfcc";

/// The best for pronunciation distance.
constexpr std::string_view kBestFrames = "whisper-small";
/// For finding and aligning words, at which whisper-small is no better.
constexpr std::string_view kWordFrames = "whisper-base";

/// The models that give frames, the best for pronunciation distance first.
std::vector<std::string> frame_models();

/// It decides the usual model, and the layer.
enum class FrameUse : std::uint8_t { Distance, FindingWords, RankingWords };

struct FrameRequest {
  /// Empty for the usual one, or for MFCCs, with a warning, if that cannot be downloaded.
  std::string model;
  /// Holds the model's weights. Empty for the hub.
  std::string encoder_folder;
  std::string device = "auto";
};

/// Gives recordings' frames, from the cache where it can. Several threads may use one at once.
class FrameLoader {
 public:
  /// Downloads pretrained weights if need be. Nothing above `bandwidth_hz` is heard.
  FrameLoader(FrameRequest request, int bandwidth_hz, FrameUse use, const Monitor& monitor);

  FrameLoader(const FrameLoader&) = delete;
  FrameLoader& operator=(const FrameLoader&) = delete;
  /// Keeps the cache within its size.
  ~FrameLoader();

  const std::string& model() const { return request_.model; }
  /// Holds all that the excerpt's frames depend on.
  std::string key(const Excerpt& excerpt) const;
  Frames load(const Excerpt& excerpt, const std::stop_token& stop) const;

 private:
  const Encoder& encoder() const;
  /// How far up the encoder the frames are taken.
  std::size_t twelfths() const;

  FrameRequest request_;
  FrameUse use_;
  FrontEnd front_end_;
  Cache cache_;
  mutable std::atomic<bool> has_stored_ = false;
  mutable std::mutex encoder_mutex_;
  mutable std::unique_ptr<Encoder> encoder_;
};

}  // namespace isogloss
