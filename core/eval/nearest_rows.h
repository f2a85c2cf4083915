#pragma once

#include "core/base/matrix.h"
#include "core/eval/splits.h"

namespace isogloss {

/// For each of the fold's test rows, the training row nearest to it. Columns are scaled by their spread in training.
CaseIndices nearest_training_rows(const Matrix& rows, const Fold& fold);

}  // namespace isogloss
