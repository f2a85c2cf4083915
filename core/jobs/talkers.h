#pragma once

// Who says what, for comparing classes word by word or vowel by vowel.

#include "core/base/monitor.h"
#include "core/project/corpus.h"
#include "core/project/tier_store.h"

namespace isogloss {

/// Each recording's class by a field, with a field of many numbers cut into bands. A model's labels do not count.
std::map<RecordingId, std::string> true_classes(const Corpus& corpus, FieldId field);

struct TalkerChoice {
  /// The field that holds the classes.
  std::string label;
  /// In any letter case. None for all, those with most speakers first.
  std::vector<std::string> classes;
  std::string tier;
};

struct Take {
  const Recording* recording = nullptr;
  /// A place among the classes.
  std::size_t group = 0;
  /// The tier's intervals that have a text and are not excluded.
  std::vector<Annotation> intervals;
};

struct Talkers {
  std::vector<std::string> classes;
  /// Each speaker's recordings. Of several copies of one sound, only the first is here.
  std::vector<std::vector<Take>> speakers;
};

/// Those of the chosen classes who have the tier. Throws advice if there are none.
Talkers find_talkers(const Corpus& corpus, std::span<const Tier> tiers, const TalkerChoice& choice);

}  // namespace isogloss
