#pragma once

#include "core/ml/engine.h"

namespace isogloss::ml {

const Engine& torch_engine();

}  // namespace isogloss::ml
