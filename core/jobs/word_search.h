#pragma once

// Finds a word in other recordings by its sound alone, so it needs no text and works in any language.

#include "core/jobs/frame_loader.h"
#include "core/jobs/model_tiers.h"

namespace isogloss {

constexpr std::string_view kFoundTier = "found";

struct SearchRequest {
  RecordingId recording{};
  TimeSpan span;
  FrameRequest frames;
  std::size_t per_recording = 1;
};

/// One saying of a word or a phone.
struct WordHit {
  RecordingId recording{};
  TimeSpan span;
  /// 1 for the word that was looked for, and near 0 for unrelated sound.
  float likeness = 1;

  bool operator==(const WordHit&) const = default;
};

struct WordHits {
  std::string model;
  /// The word itself, then the best stretches of each other recording, the most alike first. A recording that lacks
  /// the word has hits too.
  std::vector<WordHit> hits;
};

WordHits search_word(const Project& project, const SearchRequest& request, const Monitor& monitor);

/// The hits take the place of those that were written to the tier with that text before.
TierSwap store_hits(Project& project, const WordHits& found, const std::string& tier, const std::string& text,
                    const Monitor& monitor);

}  // namespace isogloss
