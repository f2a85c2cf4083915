#include "core/jobs/pretrained_weights.h"

#include "core/features/cache.h"
#include "core/hub/hub.h"

namespace isogloss {

PretrainedWeights fetch_weights(const ModelSpec& model, const Path& folder, const Monitor& monitor) {
  const Path found = folder.empty() ? fetch_from_hub(std::string(model.pretrained.repository), monitor) : folder;
  return {found, Cache().remembered_hash(found / "model.safetensors")};
}

}  // namespace isogloss
