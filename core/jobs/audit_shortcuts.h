#pragma once

#include "core/jobs/audit_fields.h"

namespace isogloss {

/// Whether the label can be guessed from the non-speech stretches, duration, level, bandwidth, codec or each field.
std::vector<AuditCheck> check_shortcuts(const AuditSample& sample, std::span<const AuditedField> fields,
                                        const Monitor& monitor);

/// Such as ".mp3 at 44100 Hz in 1 channel".
std::string file_format_of(const Recording& recording);

}  // namespace isogloss
