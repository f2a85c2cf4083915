#pragma once

#include "core/project/corpus_store.h"
#include "core/project/geography_store.h"
#include "core/project/vocabulary.h"

namespace isogloss {

/// A label that is probably another, written differently.
struct SimilarLabel {
  Field field;
  std::string from;
  std::string to;
  std::size_t from_count = 0;
  std::size_t to_count = 0;
};

/// Those that differ from a commoner label in letter case or spacing, or from a much commoner one by a slip.
std::vector<SimilarLabel> find_similar_labels(const Corpus& corpus);

/// The edits that give each `from` its `to`.
std::vector<LabelEdit> merge_labels(const Corpus& corpus, std::span<const SimilarLabel> merges);

/// What names classes besides the labels, and so must be renamed with them.
struct ClassNames {
  std::map<FieldId, Vocabulary> vocabularies;
  FieldRegions regions;

  /// Those that the merges touch.
  static ClassNames load(const Project& project, std::span<const SimilarLabel> merges);
  ClassNames renamed(std::span<const SimilarLabel> merges) const;
  void save(Project& project) const;
};

}  // namespace isogloss
