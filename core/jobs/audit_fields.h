#pragma once

#include "core/jobs/audit_sample.h"

namespace isogloss {

enum class FieldKind : std::uint8_t {
  /// Who made the recording, where, or with what.
  Source,
  /// Sex or age.
  Trait,
  /// It says what the label says, as a birthplace does of a region.
  Restatement,
  Other
};

struct AuditedField {
  const Field* field = nullptr;
  FieldKind kind = FieldKind::Other;
  bool is_numeric = false;

  RecordingText text() const;
  std::string check_name() const { return "field: " + field->name; }
};

/// All but those that made the run's classes and folds, those that are the same for everyone, and ids. Kinds are told
/// by the fields' roles, their values and the English words in their names.
std::vector<AuditedField> fields_to_audit(const AuditSample& sample);

}  // namespace isogloss
