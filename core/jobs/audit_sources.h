#pragma once

#include "core/jobs/audit_fields.h"
#include "core/project/project.h"

namespace isogloss {

/// Whether the score holds when the run's model is trained again without whole sources, and tested on them. The
/// sources are the values of `fields`, the folders and the file formats, or failing all those, kinds of background.
/// It stores nothing.
std::vector<AuditCheck> check_sources(const Project& project, const AuditSample& sample,
                                      std::span<const AuditedField> fields, const Monitor& monitor);

AuditCheck unchecked_source(const std::string& why, const std::string& source = {});

}  // namespace isogloss
