#pragma once

// Whether a run's score could come from something other than what its label means.

#include "core/base/monitor.h"
#include "core/project/corpus.h"
#include "core/project/project.h"
#include "core/project/run.h"

namespace isogloss {

/// The checks that need no training and no search for pairs.
std::vector<Finding> quick_findings(const Corpus& corpus, const Run& run, std::span<const RunRecording> recordings,
                                    const Monitor& monitor);

struct AuditRequest {
  RunId run{};
  /// Fields to hold out, in place of those that seem to name a source.
  std::vector<std::string> sources;
  bool retrains = true;
};

/// Makes every check, on the labels that the run saw and the other fields as they are now, and stores the findings
/// with the run. Blocks; throws Cancelled on stop, and then stores nothing.
Run audit_run(Project& project, const AuditRequest& request, const Monitor& monitor);

/// One sentence that names what is suspicious. Empty if nothing is.
std::string audit_warning(const Run& run);

/// "clear", "suspicious", "expected" or "not checked".
std::string standing_name(Standing standing);

}  // namespace isogloss
