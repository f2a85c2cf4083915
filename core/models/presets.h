#pragma once

#include <span>
#include <string_view>

#include "core/models/train_request.h"

namespace isogloss {

/// A paper's settings, as published.
struct Preset {
  std::string_view name;
  std::string_view title;
  /// Without a label.
  TrainRequest request;
};

std::span<const Preset> all_presets();

}  // namespace isogloss
