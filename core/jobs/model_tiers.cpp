#include "core/jobs/model_tiers.h"

#include <fmt/core.h>

#include <set>

#include "core/base/hash.h"
#include "core/base/phrase.h"
#include "core/base/text.h"

namespace isogloss {
namespace {

/// Kept in the tier's details. Any edit breaks it, even a deletion, which leaves no signature.
std::string seal_of(const Tier& tier) {
  std::string content = tier.name;
  for (const Annotation& item : tier.annotations)
    content += fmt::format("\n{} {} {}", item.span.start.count(), item.span.end.count(), item.text);
  return fmt::format("model {}", hash_bytes(content));
}

/// Renames `tier` until no person's tier has its name. Returns the model's old tier of that name, if there is one.
const Tier* claim_name(Tier& tier, std::span<const Tier> existing) {
  const std::string wanted = tier.name;
  for (int attempt = 1;; ++attempt) {
    const auto is_a_persons = [&](const Tier& old) {
      return old.name == tier.name && old.source_details != seal_of(old);
    };
    if (std::ranges::none_of(existing, is_a_persons)) break;
    tier.name = attempt == 1 ? wanted + " (model)" : fmt::format("{} (model {})", wanted, attempt);
  }
  const auto old = std::ranges::find(existing, tier.name, &Tier::name);
  return old == existing.end() ? nullptr : &*old;
}

void apply_swap(Project& project, TierSwap& swap) {
  project.write([&](SQLite::Database&) {
    for (const Tier& tier : swap.removed) delete_tier(project, tier.id);
    for (Tier& tier : swap.added) add_tier(project, tier);
  });
}

}  // namespace

std::string model_tier_name(std::string_view name) {
  std::string tidy = tidy_text(name);
  if (tidy.empty()) throw Error(phrase("The tier needs a name."));
  if (tidy == kExcludedTier || tidy == kVoiceTier)
    throw Error(phrase("A tier named “{}” decides what models hear. Choose another name.", tidy));
  return tidy;
}

TierSwap store_model_tiers(Project& project, std::vector<Tier> tiers, const std::string& model, const Monitor& monitor,
                           const std::optional<std::string>& only_text) {
  const Signature signature = Signature::now(fmt::format("model: {}", model));
  TierSwap swap;
  std::set<RecordingId> spared;
  std::set<std::string> other_names;
  project.write([&](SQLite::Database&) {
    const std::vector<Tier> existing = load_tiers(project);
    for (Tier& tier : tiers) {
      for (Annotation& item : tier.annotations) item.signature = signature;
      const std::string wanted = tier.name;
      if (const Tier* old = claim_name(tier, tiers_of(existing, tier.recording))) {
        swap.removed.push_back(*old);
        std::tie(tier.id, tier.position) = std::tie(old->id, old->position);
        std::ranges::copy_if(old->annotations, std::back_inserter(tier.annotations),
                             [&](const Annotation& item) { return only_text && item.text != *only_text; });
      }
      if (tier.annotations.empty()) continue;
      if (tier.name != wanted) {
        spared.insert(tier.recording);
        other_names.insert("“" + tier.name + "”");
      }
      std::ranges::stable_sort(tier.annotations, starts_before);
      tier.source_details = seal_of(tier);
      swap.added.push_back(std::move(tier));
    }
    apply_swap(project, swap);
  });
  if (!spared.empty()) {
    monitor.warn(phrase("In {}, a tier that someone made or changed was left as it is. The model's is beside it: {}.",
                        count_of(spared.size(), "recording"),
                        list_in_words(std::vector(other_names.begin(), other_names.end()))));
  }
  return swap;
}

void swap_back(Project& project, TierSwap& swap) {
  TierSwap reversed{swap.added, swap.removed};
  apply_swap(project, reversed);
  swap = std::move(reversed);
}

}  // namespace isogloss
