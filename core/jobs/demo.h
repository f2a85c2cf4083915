#pragma once

#include "core/jobs/import.h"

namespace isogloss {

/// Fills an empty project with synthetic speakers of six English accents, most of them labelled. Needs no network.
ImportReport make_demo(Project& project, const Monitor& monitor);

}  // namespace isogloss
