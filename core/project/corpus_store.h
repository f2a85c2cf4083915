#pragma once

#include <span>

#include "core/project/corpus.h"
#include "core/project/project.h"

namespace isogloss {

enum class WithRemoved : bool { No, Yes };

Corpus load_corpus(const Project& project, WithRemoved with_removed = WithRemoved::No);

/// Adds those whose id is zero and gives them one; updates the name and file details of the others. Labels are left
/// alone.
void save_recordings(Project& project, std::span<Recording> recordings);
void set_removed(Project& project, std::span<const RecordingId> recordings, bool removed);

/// Throws if the name is empty or taken.
FieldId add_field(Project& project, const std::string& name);
void rename_field(Project& project, FieldId field, const std::string& name);
/// Throws if the field has another role.
void set_field_role(Project& project, FieldRole role, std::optional<FieldId> field);

struct LabelEdit {
  RecordingId recording{};
  FieldId field{};
  /// None takes the label away without trace, as undo must.
  std::optional<Label> label;
};

/// All that is needed to bring a field back.
struct RemovedField {
  Field field;
  std::optional<FieldRole> role;
  std::vector<LabelEdit> labels;
};

/// Throws if a run or a region of the map depends on it.
RemovedField remove_field(Project& project, FieldId field);
void restore_field(Project& project, const RemovedField& removed);

/// The same recordings and fields, with the labels that the file holds for them now.
std::vector<LabelEdit> stored_labels(const Project& project, std::span<const LabelEdit> places);
void save_labels(Project& project, std::span<const LabelEdit> edits);

}  // namespace isogloss
