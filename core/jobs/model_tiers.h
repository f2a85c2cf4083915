#pragma once

// Tiers that a model made. They never take the place of a person's work.

#include <optional>

#include "core/base/monitor.h"
#include "core/project/tier_store.h"

namespace isogloss {

/// Tiers that have given way to others.
struct TierSwap {
  std::vector<Tier> removed;
  std::vector<Tier> added;
};

/// The name as it will be stored. Throws if it is empty or has a meaning of its own.
std::string model_tier_name(std::string_view name);

/// Signs the tiers as the model's, and stores each in the place of its namesake if a model made that and nobody has
/// changed it. Otherwise it goes beside it as "words (model)", with a warning. An empty tier only takes the old away.
/// With `only_text`, the old tier's annotations of other texts stay.
TierSwap store_model_tiers(Project& project, std::vector<Tier> tiers, const std::string& model, const Monitor& monitor,
                           const std::optional<std::string>& only_text = {});

/// Undoes the swap in the project, and turns it round.
void swap_back(Project& project, TierSwap& swap);

}  // namespace isogloss
