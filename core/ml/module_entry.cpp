#include "core/ml/runtime/torch_engine.h"

/// The module's one exported name.
extern "C" [[gnu::visibility("default")]] const isogloss::Engine* isogloss_engine() {
  return &isogloss::ml::torch_engine();
}
