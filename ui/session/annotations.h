#pragma once

#include <QObject>
#include <map>

#include "core/project/tier_edits.h"
#include "core/project/tier_store.h"
#include "core/project/vocabulary.h"

namespace isogloss::ui {

class Document;

/// The project's tiers as the window sees them. Every edit is on disk before it shows, and can be undone.
class Annotations : public QObject {
  Q_OBJECT

 public:
  Annotations(Document& document, std::vector<Tier> tiers) : document_(&document), tiers_(std::move(tiers)) {}

  /// In order of recording and position.
  const std::vector<Tier>& tiers() const { return tiers_; }
  std::span<const Tier> of(RecordingId recording) const { return tiers_of(tiers_, recording); }
  /// Null if it is gone.
  const Tier* find(TierId id) const;

  /// Takes the tiers that a worker has loaded.
  void adopt(std::vector<Tier> tiers);

  // `description` completes "Undo …".
  /// What is added is signed with the user's name and the time.
  void change(const QString& description, std::vector<TierChange> changes);
  void add_tiers(const QString& description, std::vector<Tier> tiers);
  void remove_tier(const Tier& tier);
  void rename_tier(const Tier& tier, const QString& name);
  void swap_tiers(const Tier& first, const Tier& second);

  const Vocabulary& vocabulary(const VocabularyKey& key) const;
  void set_vocabulary(const VocabularyKey& key, const Vocabulary& vocabulary);
  /// As a part of another edit.
  void store_vocabulary(const VocabularyKey& key, const Vocabulary& vocabulary);
  /// After they have been changed in the file.
  void forget_vocabularies();

 signals:
  /// Pointers to tiers and annotations are void.
  void changed();

 private:
  void apply(std::vector<TierChange>& changes);
  void insert(std::vector<Tier>& tiers);
  void erase(const std::vector<Tier>& tiers);
  /// Gives tiers the names and positions of these.
  void update(const std::vector<Tier>& headings);
  void finish_tier_edit();

  Document* document_;
  std::vector<Tier> tiers_;
  /// Read when first asked for.
  mutable std::map<std::string, Vocabulary> vocabularies_;
};

}  // namespace isogloss::ui
