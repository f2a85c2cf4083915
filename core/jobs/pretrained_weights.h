#pragma once

#include "core/base/hash.h"
#include "core/base/monitor.h"
#include "core/models/catalogue.h"

namespace isogloss {

struct PretrainedWeights {
  /// Holds the publisher's `config.json` and `model.safetensors`.
  Path folder;
  Digest digest;
};

/// Those in `folder` or, if that is empty, the hub's, which are downloaded if need be.
PretrainedWeights fetch_weights(const ModelSpec& model, const Path& folder, const Monitor& monitor);

}  // namespace isogloss
