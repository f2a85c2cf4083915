#pragma once

#include "core/jobs/audit_sample.h"

namespace isogloss {

// These search for pairs, and so make no test of the label. Both need a full sample.

Finding check_duplicates(const AuditSample& sample, const Monitor& monitor);
Finding check_same_voices(const AuditSample& sample, const Monitor& monitor);

}  // namespace isogloss
