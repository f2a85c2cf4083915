#pragma once

#include <span>

#include "core/project/corpus.h"
#include "core/project/project.h"

namespace isogloss {

/// A model's guess at a missing label. It becomes a label only when a person accepts it.
struct Suggestion {
  RecordingId recording{};
  FieldId field{};
  RunId run{};
  std::string value;
  double probability = 0;

  Label accepted() const;
};

/// Replaces earlier suggestions. A value that was rejected stays rejected.
void save_suggestions(Project& project, std::span<const Suggestion> suggestions);

/// Those not rejected, for recordings that still have no label, least certain first.
std::vector<Suggestion> load_open_suggestions(const Project& project, FieldId field);

void set_rejected(Project& project, const Suggestion& suggestion, bool rejected);

}  // namespace isogloss
