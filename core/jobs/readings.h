#pragma once

#include "core/jobs/feature_loader.h"

namespace isogloss {

/// The recordings that can be compared, and what is heard of each.
struct Readings {
  std::vector<const Recording*> recordings;
  std::vector<Excerpt> excerpts;

  /// What nine in ten have. Hearing more would measure the distance between their equipment.
  int bandwidth_hz() const;
  /// None if the recording was left out.
  std::optional<std::size_t> find(RecordingId recording) const;
};

/// What `hearing` hears of each recording. Those with nothing to hear are left out, with a warning.
Readings find_readings(const Corpus& corpus, std::span<const Tier> tiers, const TrainRequest& hearing,
                       const Monitor& monitor);

/// `parallel_for` over recordings, for jobs that one unreadable file must not end. It warns of those for which `work`
/// threw an `Error`, and throws if it did for all.
void for_each_readable(std::size_t count, const Monitor& monitor, const std::string& stage,
                       const std::function<void(std::size_t)>& work);

}  // namespace isogloss
