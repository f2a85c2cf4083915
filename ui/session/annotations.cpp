#include "ui/session/annotations.h"

#include <set>

#include "core/base/text.h"
#include "core/jobs/label_files.h"
#include "ui/base/qt_text.h"
#include "ui/session/document.h"

namespace isogloss::ui {
namespace {

Tier heading_of(const Tier& tier) { return {.id = tier.id, .name = tier.name, .position = tier.position}; }

void apply_in_memory(const TierChange& change, std::vector<Annotation>& items) {
  std::set<AnnotationId> removed;
  for (const Annotation& item : change.removed) removed.insert(item.id);
  std::erase_if(items, [&](const Annotation& item) { return removed.contains(item.id); });
  const auto added = items.insert(items.end(), change.added.begin(), change.added.end());
  std::stable_sort(added, items.end(), starts_before);
  std::ranges::inplace_merge(items, added, starts_before);
}

}  // namespace

const Tier* Annotations::find(TierId id) const {
  const auto found = std::ranges::find(tiers_, id, &Tier::id);
  return found == tiers_.end() ? nullptr : &*found;
}

void Annotations::adopt(std::vector<Tier> tiers) {
  tiers_ = std::move(tiers);
  forget_vocabularies();
}

void Annotations::forget_vocabularies() {
  vocabularies_.clear();
  emit changed();
}

void Annotations::change(const QString& description, std::vector<TierChange> changes) {
  std::erase_if(changes, [](const TierChange& item) { return item.added == item.removed; });
  if (changes.empty()) return;
  const Signature signature = Signature::now();
  for (TierChange& item : changes) {
    for (Annotation& added : item.added) added.signature = signature;
  }
  // Undo and redo are the same step, since each leaves the changes turned round, with the ids that they were given.
  const auto flip = [this, shared = std::make_shared<std::vector<TierChange>>(std::move(changes))] { apply(*shared); };
  document_->edit(description, flip, flip);
}

void Annotations::apply(std::vector<TierChange>& changes) {
  Project& project = document_->project();
  project.write([&](SQLite::Database&) {
    for (auto& [tier, removed, added] : changes) replace_annotations(project, tier, removed, added);
  });
  std::map<TierId, TierChange*> by_tier;
  for (TierChange& item : changes) by_tier[item.tier] = &item;
  for (Tier& tier : tiers_) {
    if (const auto found = by_tier.find(tier.id); found != by_tier.end())
      apply_in_memory(*found->second, tier.annotations);
  }
  for (TierChange& item : changes) std::swap(item.removed, item.added);
  emit changed();
}

void Annotations::add_tiers(const QString& description, std::vector<Tier> tiers) {
  if (tiers.empty()) return;
  const auto shared = std::make_shared<std::vector<Tier>>(std::move(tiers));
  document_->edit(description, [this, shared] { insert(*shared); }, [this, shared] { erase(*shared); });
}

void Annotations::remove_tier(const Tier& tier) {
  const auto shared = std::make_shared<std::vector<Tier>>(1, tier);
  document_->edit(
      tr("deleting the tier “%1”").arg(qt(tier.name)), [this, shared] { erase(*shared); },
      [this, shared] { insert(*shared); });
}

void Annotations::rename_tier(const Tier& tier, const QString& name) {
  const Tier before = heading_of(tier);
  Tier after = before;
  after.name = tidy_text(name.toStdString());
  if (after.name.empty() || after.name == before.name) return;
  document_->edit(tr("renaming a tier"), [this, after] { update({after}); }, [this, before] { update({before}); });
}

void Annotations::swap_tiers(const Tier& first, const Tier& second) {
  const std::vector before{heading_of(first), heading_of(second)};
  std::vector after = before;
  std::swap(after[0].position, after[1].position);
  document_->edit(tr("moving a tier"), [this, after] { update(after); }, [this, before] { update(before); });
}

const Vocabulary& Annotations::vocabulary(const VocabularyKey& key) const {
  const auto [place, is_new] = vocabularies_.try_emplace(key.setting);
  Vocabulary& known = place->second;
  if (is_new) document_->attempt([&] { known = load_vocabulary(document_->project(), key); });
  return known;
}

void Annotations::set_vocabulary(const VocabularyKey& key, const Vocabulary& vocabulary) {
  const auto store = [&](const Vocabulary& value) { return [this, key, value] { store_vocabulary(key, value); }; };
  const Vocabulary before = this->vocabulary(key);
  if (vocabulary != before) document_->edit(tr("changing a vocabulary"), store(vocabulary), store(before));
}

void Annotations::store_vocabulary(const VocabularyKey& key, const Vocabulary& vocabulary) {
  save_vocabulary(document_->project(), key, vocabulary);
  vocabularies_[key.setting] = vocabulary;
  emit changed();
}

void Annotations::insert(std::vector<Tier>& tiers) {
  isogloss::add_tiers(document_->project(), tiers);
  tiers_.insert(tiers_.end(), tiers.begin(), tiers.end());
  finish_tier_edit();
}

void Annotations::erase(const std::vector<Tier>& tiers) {
  Project& project = document_->project();
  std::set<TierId> ids;
  for (const Tier& tier : tiers) ids.insert(tier.id);
  project.write([&](SQLite::Database&) {
    for (const TierId id : ids) delete_tier(project, id);
  });
  std::erase_if(tiers_, [&](const Tier& tier) { return ids.contains(tier.id); });
  emit changed();
}

void Annotations::update(const std::vector<Tier>& headings) {
  Project& project = document_->project();
  project.write([&](SQLite::Database&) {
    for (const Tier& heading : headings) update_tier(project, heading);
  });
  for (Tier& tier : tiers_) {
    const auto heading = std::ranges::find(headings, tier.id, &Tier::id);
    if (heading != headings.end()) std::tie(tier.name, tier.position) = std::tie(heading->name, heading->position);
  }
  finish_tier_edit();
}

void Annotations::finish_tier_edit() {
  std::ranges::sort(tiers_, {}, [](const Tier& tier) { return std::tuple(tier.recording, tier.position, tier.id); });
  emit changed();
}

}  // namespace isogloss::ui
