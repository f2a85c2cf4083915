#pragma once

#include <optional>
#include <string>

#include "core/base/files.h"
#include "core/base/monitor.h"

namespace isogloss {

/// The Hugging Face cache that other programs share: `HF_HUB_CACHE`, else `HF_HOME/hub`, else the default.
Path hub_cache_folder();

/// The folder that holds `config.json` and `model.safetensors` of a model such as "openai/whisper-base", if any.
std::optional<Path> find_in_hub_cache(const std::string& repository);

/// The same, after downloading what is missing. Files are checked against the hub's hashes, and a download that was
/// cut short goes on where it ended.
Path fetch_from_hub(const std::string& repository, const Monitor& monitor);

}  // namespace isogloss
